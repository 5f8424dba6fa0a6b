package kernel

// Inspect shows the interpreter two private facts about a selector, for its explanations: the name
// that sets the selector's mode, if any, and whether the run time must still decide if it applies in c.
// This file is not copied into generated code.
func Inspect(s *VariantSelector, c *VariantContext) (modeName string, isOpen bool) {
	return s.modal.name, s.isOpenIn(c)
}
