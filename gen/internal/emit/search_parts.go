package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// noPart stands for the index of a part that the keys do not have.
const noPart = -1

// integerParts is the parts of a search's keys that are hashed and compared as uint64s. Each list is by part.
type integerParts struct {
	variables []expr        // the function's argument, as a uint64
	defines   block         // the statements that declare those variables
	columns   []column      // for the slots
	keys      plan.Integers // for planning the hash
}

// searchParts looks up a key of several parts, or one integer that is too sparse for an array.
// If there are strings, the last of them is hashed as text, with all the other parts as its salt.
//
//	syntaxBits := uint64(syntax)
//	i, diff := attrFindSlot(syntaxBits*0x1d11d3669d752a5f, name)
//	slot := &attrSlots[i]
//	diff |= syntaxBits ^ uint64(slot.syntax)
//	return rulecOnlyIf(diff == 0, uint64(slot.entry))
func (b *funcBuilder) searchParts(s *search, finish ending) block {
	textPart := s.lastStringPart()
	parts := b.integerPartsOf(s, textPart)
	diff, index := b.local("diff"), b.local("i")

	var slots *slotTable
	var findSlot jen.Code
	diffOperator := ":="
	if textPart == noPart {
		hashPlan := plan.ForIntegers(parts.keys)
		hash := b.local("hash")
		slots = b.declareSlots(s, s.stem, "is a perfect hash table of the keys.", &hashPlan.Placement, parts.columns...)
		findSlot = gofile.Define(hash, weightedSum(parts.variables, hashPlan.Factors))
		index = slots.slotOf(hash)
	} else {
		hashPlan := plan.ForTexts(s.texts(textPart), parts.keys)
		t := b.declareTextTable(s, s.stem, textPart, hashPlan, parts.columns...)
		slots = t.slots
		salt := weightedSum(parts.variables, t.saltFactors)
		findSlot = gofile.Define(gofile.List(index, diff), t.findSlot.Call(salt, b.args[textPart]))
		diffOperator = "|=" // diff already says whether the text differs
	}

	slot, defineSlot := slots.bind(b.local("slot"), index)
	var diffs []expr
	for i, c := range parts.columns {
		diffs = append(diffs, parts.variables[i].Op("^", b.toUint64(c.typ, slot.get(c.name))))
	}
	compare := gofile.Assign(diff, diffOperator, gofile.Infix("|", diffs...))
	return slices.Concat(
		parts.defines,
		block{findSlot, defineSlot, compare},
		b.finishUnlessDiffers(diff, s.result, slot, finish),
	)
}

// lastStringPart returns the index of the last part of the keys that is a string, or noPart.
func (s *search) lastStringPart() int {
	for i, param := range slices.Backward(s.params) {
		if param.Type.Kind == model.KindString {
			return i
		}
	}
	return noPart
}

// integerPartsOf turns every part of the keys into an integer, except for textPart.
func (b *funcBuilder) integerPartsOf(s *search, textPart int) (parts integerParts) {
	// The slots have these fields as well.
	names := fieldNames{s.result.name: true, textKeyColumn: textPart != noPart}
	for i, param := range s.params {
		if i == textPart {
			continue
		}
		c, arg := b.partAsInteger(s, i)
		c.name = names.add(param.Name)
		variable := b.local(param.Name + "Bits")
		byKey := make([]uint64, len(s.keys))
		for key := range byKey {
			byKey[key] = numberOf(c.value(key)).Bits()
		}
		parts.variables = append(parts.variables, variable)
		parts.defines = append(parts.defines, gofile.Define(variable, arg))
		parts.columns = append(parts.columns, c)
		parts.keys = append(parts.keys, byKey)
	}
	return parts
}

// toUint64 converts a bool, an integer, a row or narrow flags to a uint64.
func (f *file) toUint64(t *model.Type, x expr) expr {
	if t.Kind == model.KindBool {
		return f.kernel.Use("OnlyIf").Call(x, one)
	}
	return f.as(model.Uint64Type, t, x)
}

// partAsInteger returns one part of the keys as an unnamed column of integers, and the function's argument for that
// part as a uint64. A string is replaced by a code, which a search of its own finds.
func (b *funcBuilder) partAsInteger(s *search, part int) (byKey column, arg expr) {
	t := s.params[part].Type
	if t.Kind != model.KindString {
		value := func(key int) model.Value { return s.keys[key][part] }
		return column{typ: t, value: value}, b.toUint64(t, b.args[part])
	}

	texts := s.texts(part)
	distinct := slices.Compact(slices.Sorted(slices.Values(texts)))
	codes := &search{
		stem:   s.stem + chars.UpperFirst(s.params[part].Name),
		params: []*model.Var{param("s", model.StringType)},
		fold:   s.fold,
		result: ordinalResult("code", maxCode),
	}
	codes.results = b.declareCodes(codes.stem, distinct)
	for _, text := range distinct {
		codes.keys = append(codes.keys, []model.Value{model.String(text)})
	}
	codeOf := func(key int) model.Value {
		i, _ := slices.BinarySearch(distinct, texts[key])
		return codes.results[i]
	}
	return column{typ: codes.result.stored, value: codeOf}, b.searchFunc(codes).Call(b.args[part])
}

// maxCode is the greatest code of a text, and the mask of the bits that codes have.
const maxCode = 1<<31 - 1

// declareCodes gives each text a code other than 0, with a constant for it unless there are very many.
// A code is a hash of its text. If the texts were numbered, a new one would move most keys to other slots.
func (d *definition) declareCodes(stem string, texts []string) (codes []model.Value) {
	taken := map[uint32]bool{0: true}
	var lines []jen.Code
	for _, text := range texts {
		hash := hashOf(text) & maxCode
		for taken[hash] {
			hash = (hash + 1) & maxCode
		}
		taken[hash] = true

		code := model.UintOf(uint64(hash))
		if len(texts) > plan.MaxReadable {
			codes = append(codes, code)
			continue
		}
		name := d.nameForKey(stem, text)
		codes = append(codes, spelledInt{Int: code, spelling: gofile.Name(name)})
		lines = append(lines, gofile.Const(name, omitted, gofile.Hex(code.Bits())))
	}
	if lines != nil {
		d.support.AddData("A code for each text that this part of a key can be.", gofile.Stack(lines...))
	}
	return codes
}
