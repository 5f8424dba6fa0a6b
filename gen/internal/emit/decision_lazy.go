package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/model"
)

// lazyInputs keeps track of a decision's lazy inputs: the fields of type func() bool, which it may call at most once.
// An input that the code could reach twice is called through a kernel.Memo.
type lazyInputs struct {
	atoms      map[*model.Var]int  // how many atoms test each input
	isIterator bool                // the caller may run an iterator twice, so every input needs a memo
	hasMemo    map[*model.Var]bool // the inputs whose memos the body has used so far
}

func newLazyInputs(decision *model.Decision) *lazyInputs {
	lazy := &lazyInputs{
		atoms:      map[*model.Var]int{},
		isIterator: decision.Match == model.MatchAll,
		hasMemo:    map[*model.Var]bool{},
	}
	for _, c := range decision.Cases {
		c.When.Atoms(func(atom *model.Cond) { lazy.atoms[atom.Var]++ })
	}
	return lazy
}

// callLazyInput returns the value of a lazy field of the struct inputs, in one of two forms.
//
//	rulecAsk(in.Visible)
//	memo.Visible.Once(in.Visible)
func (b *funcBuilder) callLazyInput(v *model.Var, inputs expr) expr {
	input := inputs.Dot(v.Go)
	if b.lazy.atoms[v] == 1 && !b.lazy.isIterator {
		return b.kernel.Use("Ask").Call(input)
	}
	b.lazy.hasMemo[v] = true
	memo := b.local("memo").Dot(v.Go)
	return memo.Dot(b.kernel.UseMethod("Once")).Call(input)
}

// defineMemos returns the declaration of the memos that the body has used, if there are any.
//
//	var memo struct{ Visible rulecMemo }
func (b *funcBuilder) defineMemos(inputs []*model.Var) jen.Code {
	var fields []jen.Code
	for _, v := range inputs {
		if b.lazy.hasMemo[v] {
			fields = append(fields, jen.Id(v.Go).Add(b.kernel.Use("Memo")))
		}
	}
	if fields == nil {
		return jen.Null()
	}
	return jen.Var().Add(b.local("memo")).Struct(fields...)
}
