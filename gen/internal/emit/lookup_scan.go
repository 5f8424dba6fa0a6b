package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// isScanOrMatch reports whether fn is one of a lexer's steps, which take a source and an offset in it.
func isScanOrMatch(fn *model.Func) bool {
	probe, isProbe := fn.Body.(model.Probe)
	return isProbe && (probe.Form == model.Scanning || probe.Form == model.Matching)
}

// namedStepResults returns the results of a Scan or a Match, which need names to be understood.
//
//	(row Keyword, end int, ok bool)
func (b *funcBuilder) namedStepResults(results []*model.Type) jen.Code {
	var list []jen.Code
	for i, name := range []string{"row", "end", "ok"} {
		list = append(list, jen.Add(b.local(name), b.typeOf(results[i])))
	}
	return jen.Params(list...)
}

// scan returns the body of a Scan, which finds the end of a word and looks it up. The compiler inlines both calls.
//
//	end = rulecWordEnd(&keywordWordEnds, src, start)
//	row, ok = keywordFindAt(src, start, end)
//	return row, end, ok
func (b *funcBuilder) scan(l *lookupData, probe model.Probe) block {
	if !isSet(l.wordEnds) {
		l.wordEnds = b.declareWordEnds(l.base.Name, probe.Word)
	}
	src, start := b.args[0], b.args[1]
	row, end, ok := b.local("row"), b.local("end"), b.local("ok")
	return block{
		gofile.Assign(end, "=", b.kernel.Use("WordEnd").Call(addressOf(l.wordEnds), src, start)),
		gofile.Assign(gofile.List(row, ok), "=", b.findAt(l, probe, src, start, end)),
		gofile.Return(row, end, ok),
	}
}

// declareWordEnds declares the array that has a 1 for each byte which cannot be part of a word.
func (d *definition) declareWordEnds(stem string, wordBytes *model.ByteSet) expr {
	const perLine = 8
	var ends, lines []expr
	for c, isInWord := range wordBytes {
		if !isInWord {
			ends = append(ends, gofile.Keyed(gofile.Byte(byte(c)), one))
		}
	}
	for line := range slices.Chunk(ends, perLine) {
		lines = append(lines, gofile.Run(line...))
	}
	typ := gofile.Array(gofile.Int(len(wordBytes)), d.predeclared("uint8"))
	return d.declareVar(stem+"WordEnds", "has a 1 for each byte that ends a word.", gofile.Lines(typ, lines...))
}
