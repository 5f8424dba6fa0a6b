package kernel

// A variantFact is one property of a trait, or a trait that takes none.
// Most properties are packed into a number, so that matching need not compare strings.
type variantFact struct {
	trait  *VariantTrait
	packed uint64 // the length and then the bytes of a short property, or 0
	long   string // a property that is too long to pack
}

// variantMaxPacked is how many bytes fit in 64 bits, after the one for their count.
const variantMaxPacked = 7

func variantFactOf(trait *VariantTrait, property string) variantFact {
	if len(property) > variantMaxPacked {
		return variantFact{trait: trait, long: property}
	}
	packed := uint64(len(property))
	for i := 0; i < len(property); i++ {
		packed = packed<<8 | uint64(property[i])
	}
	return variantFact{trait: trait, packed: packed}
}

// variantImpossible returns a fact that no context has. The trait must be one that takes
// properties, since a context holds such a trait only together with a property.
func variantImpossible(trait *VariantTrait) variantFact {
	return variantFact{trait: trait}
}

// isAmong reports whether f is one of the facts.
func (f *variantFact) isAmong(facts []variantFact) bool {
	for i := range facts {
		fact := &facts[i]
		if fact.packed != f.packed || fact.trait != f.trait {
			continue
		}
		if f.packed != 0 || fact.long == f.long {
			return true
		}
	}
	return false
}
