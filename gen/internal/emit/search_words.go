package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// bytesPerWord is the size of the machine words in which a wordSearch loads a text.
const bytesPerWord = 8

// A wordSearch builds the usual search for one string. It loads the first 8 or 16 bytes of the text into one or two
// uint64s, the words, hashes those, and compares them and the length with the key in that slot.
//
// This is the inner loop of a lexer. Its speed depends first on mispredicted branches, and then on the number of
// instructions. It calls nothing that is not inlined, unless some long keys are in a textTable.
// plan.Words explains the properties of the keys that select among the steps: Wide, Tails, Fold and Loose.
type wordSearch struct {
	*funcBuilder
	*wordTables
	search *search
	finish ending

	// The variables of the generated code.
	n     expr   // the length of the text
	words []expr // first and, if the table is wide, second
}

func (b *funcBuilder) newWordSearch(s *search, finish ending) *wordSearch {
	w := &wordSearch{funcBuilder: b, wordTables: s.words, search: s, finish: finish, n: b.local("n")}
	for _, name := range w.wordNames() {
		w.words = append(w.words, b.local(name))
	}
	return w
}

// searchWords looks up the function's argument, without reading past its end.
func (b *funcBuilder) searchWords(s *search, finish ending) block {
	w := b.newWordSearch(s, finish)
	text := b.args[0]
	load := block{w.defineWords(), w.loadByLength(text), w.lowerWords()}
	early := block{gofile.Define(w.n, b.length(text)), w.ifEmpty(), w.ifTooLong(text), w.ifFilteredOut(text)}
	return slices.Concat(
		early,
		paragraph("Each length has its own way to load the text without reading past its end.", load),
		w.compareWithSlot(text, w.wordsToHash()),
	)
}

// searchWordsAt looks up src[start:end], which are the function's arguments. It needs no branch
// on the length, as it can load whole words from src and then mask off what is past the end.
func (b *funcBuilder) searchWordsAt(s *search, finish ending) block {
	w := b.newWordSearch(s, finish)
	src, start, end := b.args[0], b.args[1], b.args[2]
	text := src.Slice(start, end)
	mask, wordsToHash := w.maskToLength()
	return slices.Concat(
		block{gofile.Define(w.n, end.Op("-", start)), w.ifTooLong(text)},
		block{w.defineWords(), w.loadAhead(src, start, text), mask, w.lowerWords()},
		w.compareWithSlot(text, wordsToHash),
	)
}

// defineWords returns the statement var first, second uint64.
func (w *wordSearch) defineWords() jen.Code {
	return jen.Var().Add(gofile.List(w.words...), w.predeclared("uint64"))
}

// setWords returns the statement that assigns a value to each word.
func (w *wordSearch) setWords(values ...expr) jen.Code {
	return gofile.Assign(gofile.List(w.words...), "=", gofile.List(values...))
}

func (w *wordSearch) load32(text, offset expr) expr { return w.kernel.Use("Load32").Call(text, offset) }
func (w *wordSearch) load64(text, offset expr) expr { return w.kernel.Use("Load64").Call(text, offset) }

// ifEmpty ends the search if the text is empty, so that later steps can read its first byte.
func (w *wordSearch) ifEmpty() jen.Code {
	s := w.search
	then := w.finish.miss()
	if i := slices.IndexFunc(s.keys, func(key []model.Value) bool { return key[0] == model.String("") }); i >= 0 {
		then = w.finish.found(w.value(s.result.typ, s.results[i]))
	}
	return gofile.If(w.n.Op("==", zero), then...)
}

// ifTooLong turns to the textTable for a text that is too long to be in the table of words, if any key is that long.
func (w *wordSearch) ifTooLong(text expr) jen.Code {
	tooLong := len(w.Lengths)
	if long := w.search.stringPlan.Long; long == nil || long.Longest < tooLong {
		return jen.Null()
	}
	return gofile.If(w.n.Op(">=", gofile.Int(tooLong)), w.searchText(w.search, text, w.finish)...)
}

// ifFilteredOut ends the search with a miss if no key has the first byte, the last byte and the length of the text.
//
//	if (keywordLengths[s[0]&31][s[n-1]&31]>>(n&15))&1 == 0 {
func (w *wordSearch) ifFilteredOut(text expr) jen.Code {
	if w.Filter == nil {
		return jen.Null()
	}
	const lengthBits = 16 // in each item of the filter
	byteMask := gofile.Int(len(w.Filter) - 1)
	first := text.Index(zero).Op("&", byteMask)
	last := text.Index(w.n.Op("-", one)).Op("&", byteMask)
	lengths := w.declareWordFilter(w.search).Index(first).Index(last)
	bit := lengths.Op(">>", w.n.Op("&", gofile.Int(lengthBits-1))).Op("&", one)
	return gofile.If(bit.Op("==", zero), w.finish.miss()...)
}

// loadByLength loads the words of a text that is not empty. Two loads that may overlap cover each range of lengths.
// A text that is longer than every key gives nonsense, which does no harm, as its length matches no slot.
//
//	switch {
//	case n < 4:
//		first = rulecLoadTiny(s)
//	case n <= 8:
//		first = rulecLoad32(s, 0) | rulecLoad32(s, n-4)<<(((n-4)*8)&63)
//	default:
//		first, second = rulecLoad64(s, 0), rulecLoad64(s, n-8)>>((-n*8)&63)
//	}
func (w *wordSearch) loadByLength(text expr) jen.Code {
	const halfWord = bytesPerWord / 2
	tiny := w.loadFirstWord(1, halfWord-1, func() expr { return w.kernel.Use("LoadTiny").Call(text) })
	short := w.loadFirstWord(halfWord, bytesPerWord, func() expr {
		lastHalf := w.n.Op("-", gofile.Int(halfWord))
		return w.load32(text, zero).Op("|", w.load32(text, lastHalf).Op("<<", bytesAsShift(lastHalf)))
	})
	tinyCase := jen.Case(w.n.Op("<", gofile.Int(halfWord))).Block(tiny...)
	if !w.Wide {
		return jen.Switch().Block(tinyCase, jen.Default().Block(short...))
	}
	shortCase := jen.Case(w.n.Op("<=", gofile.Int(bytesPerWord))).Block(short...)
	return jen.Switch().Block(tinyCase, shortCase, jen.Default().Block(w.loadBothWords(text)...))
}

// loadFirstWord sets the first word of a text whose length is in the given range.
// If no key has such a length, it ends the search with a miss instead, and does not call load.
func (w *wordSearch) loadFirstWord(shortest, longest int, load func() expr) block {
	if !slices.Contains(w.Lengths[shortest:longest+1], true) {
		return w.finish.miss()
	}
	return block{gofile.Assign(w.words[0], "=", load())}
}

// loadBothWords sets the words of a text that is longer than one word. The second load ends where the
// text or its first 16 bytes do, and a shift then drops the bytes that the first word has already.
func (w *wordSearch) loadBothWords(text expr) (body block) {
	headLength := w.n
	if w.Tails {
		headLength = w.local("head")
		body = block{gofile.Define(headLength, w.kernel.Use("AtMost16").Call(w.n))}
	}
	overlap := gofile.Prefix("-", headLength) // modulo 8, the same as 16 - headLength
	second := w.load64(text, headLength.Op("-", gofile.Int(bytesPerWord))).Op(">>", bytesAsShift(overlap))
	return append(body, w.setWords(w.load64(text, zero), second))
}

// bytesAsShift returns (n*8)&63. The mask tells the compiler that the shift needs no check of its range.
func bytesAsShift(n expr) expr { return n.Op("*", gofile.Int(8)).Op("&", gofile.Int(63)) }

// loadAhead loads whole words from the start of the text, unless the source ends too soon for that.
//
//	if start >= 0 && start <= len(src)-16 {
//		ahead := src[start : start+16]
//		first, second = rulecLoad64(ahead, 0), rulecLoad64(ahead, 8)
//	} else {
//		first, second = rulecLoadSlowly(src[start:end])
//	}
func (w *wordSearch) loadAhead(src, start, text expr) jen.Code {
	size := gofile.Int(bytesPerWord * len(w.words))
	ahead := w.local("ahead")
	var loads []expr
	for i := range w.words {
		loads = append(loads, w.load64(ahead, gofile.Int(bytesPerWord*i)))
	}
	fast := block{gofile.Define(ahead, src.Slice(start, start.Op("+", size))), w.setWords(loads...)}

	bothWords := w.words
	if !w.Wide {
		bothWords = []expr{w.words[0], blank}
	}
	slow := gofile.Assign(gofile.List(bothWords...), "=", w.kernel.Use("LoadSlowly").Call(text))
	return gofile.If(w.hasRoom(src, start, size), fast...).Else().Block(slow)
}

// maskToLength clears the bytes that loadAhead has read past the end of the text.
// A loose table compares under masks of its own, so its words stay as they are, and only wordsToHash are masked.
//
//	masks := &keywordMasks[n&15]
//	first, second = first&masks[0], second&masks[1]
func (w *wordSearch) maskToLength() (statements jen.Code, wordsToHash []expr) {
	masks := w.local("masks")
	byLength, indexMask := w.declareWordMasks(w.search)
	defineMasks := gofile.Define(masks, addressOf(byLength.Index(w.n.Op("&", gofile.Int(indexMask)))))
	var masked []expr
	for i, word := range w.words {
		masked = append(masked, word.Op("&", masks.Index(gofile.Int(i))))
	}
	if w.Loose {
		return defineMasks, masked
	}
	return gofile.Stack(defineMasks, w.setWords(masked...)), w.words
}

// lowerWords puts the letters in the words in lower case, for a table that folds but is not loose.
func (w *wordSearch) lowerWords() jen.Code {
	if !w.Fold || w.Loose {
		return jen.Null()
	}
	var lowered []expr
	for _, word := range w.words {
		lowered = append(lowered, w.kernel.Use("Lower").Call(word))
	}
	return w.setWords(lowered...)
}

// wordsToHash returns the words or, for a loose table, the words without the case bit of any byte.
func (w *wordSearch) wordsToHash() (words []expr) {
	if !w.Loose {
		return w.words
	}
	for _, word := range w.words {
		words = append(words, word.Op("&^", gofile.Hex(plan.CaseBits)))
	}
	return words
}

// hash returns the hash of some words and the length. It must mix them just as the plan did for the keys.
func (w *wordSearch) hash(words []expr) expr {
	switch w.Mix {
	case plan.MixFirst:
		return weightedSum(words[:1], w.Factors)
	case plan.MixBoth:
		return weightedSum([]expr{gofile.Infix("^", words...)}, w.Factors)
	case plan.MixLength:
		mixed := gofile.Infix("^", words...).Op("+", w.convert("uint64", w.n))
		return weightedSum([]expr{mixed}, w.Factors)
	}
	// plan.MixEach has a factor for each of two words, even if only one is loaded, and then one for the length.
	const lengthFactor = 2
	integers := append(slices.Clone(words), w.convert("uint64", w.n))
	factors := append(slices.Clone(w.Factors[:len(words)]), w.Factors[lengthFactor])
	return weightedSum(integers, factors)
}

// compareWithSlot ends the search, by comparing the text with the only key that can have its hash.
//
//	hash := first * 0xa093db9346f5f71d
//	i := uint(hash >> 55)
//	slot := &keywordSlots[i]
//	diff := (first ^ slot.first) | uint64(n^slot.length)
//	return rulecOnlyIf(diff == 0, uint64(slot.entry))
func (w *wordSearch) compareWithSlot(text expr, wordsToHash []expr) block {
	hash, index, diff := w.local("hash"), w.local("i"), w.local("diff")
	slot, defineSlot := w.slots.bind(w.local("slot"), index)
	var diffs []expr
	for i, name := range w.wordNames() {
		wordDiff := w.words[i].Op("^", slot.get(name))
		if w.Loose {
			wordDiff = wordDiff.Op("&", slot.get(careColumn(name)))
		}
		diffs = append(diffs, wordDiff)
	}
	keyLength := w.as(model.IntType, w.lengthType(), slot.get(lengthColumn))
	diffs = append(diffs, w.convert("uint64", w.n.Op("^", keyLength)))

	compare := block{
		gofile.Define(hash, w.hash(wordsToHash)),
		gofile.Define(index, w.slots.slotOf(hash)),
		defineSlot,
		gofile.Define(diff, gofile.Infix("|", diffs...)),
		w.compareTail(text, index, diff),
	}
	return slices.Concat(
		paragraph("Only the key in one slot can have this hash. Comparing with it takes no branch.", compare),
		w.finishUnlessDiffers(diff, w.search.result, slot, w.finish),
	)
}

// compareTail compares the rest of a text that is longer than two words, if those words and the length match the
// slot. That takes one branch, which is rarely taken. If long keys have a textTable, it searches that instead.
//
//	if rulecIsLongHit(diff, n) {
//		text, key := s, keywordLongKeys[i]
//		for at := n - 8; at > 8; at -= 8 {
//			diff |= rulecLoad64(text, at) ^ rulecLoad64(key, at)
//		}
//	}
func (w *wordSearch) compareTail(text, index, diff expr) jen.Code {
	if !w.Tails {
		return jen.Null()
	}
	isLongHit := w.kernel.Use("IsLongHit").Call(diff, w.n)
	if w.longKeys == nil {
		return gofile.If(isLongHit, w.searchText(w.search, text, w.finish)...)
	}

	at, textVar, key := w.local("at"), w.local("text"), w.local("key")
	textWord := w.load64(textVar, at)
	if w.Fold {
		textWord = w.kernel.Use("Lower").Call(textWord)
	}
	define := gofile.Define(gofile.List(textVar, key), gofile.List(text, w.longKeys.at(index).get(textKeyColumn)))
	step := gofile.Int(bytesPerWord)
	backwards := jen.For(gofile.Define(at, w.n.Op("-", step)), at.Op(">", step), gofile.Assign(at, "-=", step))
	compareWord := gofile.Assign(diff, "|=", textWord.Op("^", w.load64(key, at)))
	return gofile.If(isLongHit, define, backwards.Block(compareWord))
}
