package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// declareSentinelError declares the variable that all errors about a type wrap, if the API has one: ErrInvalidOp.
func (d *definition) declareSentinelError(t *model.Type) {
	name := t.Parsing.Err
	if name == "" {
		return
	}
	doc := name + " is wrapped by every error that comes of reading or writing a " + t.Name + "."
	d.api.AddData(doc, gofile.Var(gofile.Name(name), d.newError(gofile.String("invalid "+t.Name))))
}

// newError returns a call of errors.New with the concatenation of some strings.
func (f *file) newError(message ...expr) expr {
	return f.Standard("errors", "New").Call(gofile.Infix("+", message...))
}

// errorAbout is like newError, but the error wraps the sentinel of type t if there is one.
func (f *file) errorAbout(t *model.Type, message ...expr) expr {
	if t.Parsing.Err == "" {
		return f.newError(message...)
	}
	// Only package errors calls these methods, so the copy of the kernel would not notice that they are needed.
	f.kernel.UseMethod("Error")
	f.kernel.UseMethod("Unwrap")
	return f.kernel.Use("Wrap").Call(gofile.Name(t.Parsing.Err), gofile.Infix("+", message...))
}

// invalidNumberError returns the error for a number that is not a value of type t. digits is that number as a string.
func (f *file) invalidNumberError(t *model.Type, digits expr) expr {
	return f.errorAbout(t, gofile.String("invalid "+t.Name+" "), digits)
}

// unknownTextError returns the error for a text that spells no value of type t, and statements that must precede it.
//
//	choices := rulecChoices(...)
//	hint := rulecDidYouMean(text, ...)
//	errors.New("unknown Op " + strconv.Quote(text) + choices + hint)
func (b *funcBuilder) unknownTextError(t *model.Type, text expr) (prepare block, err expr) {
	message := []expr{gofile.String("unknown " + t.Name + " "), b.Standard("strconv", "Quote").Call(text)}
	if t.Choices() != nil {
		count, wordAt := b.wordListArgs(b.keyList(t))
		choices := b.local("choices")
		prepare = append(prepare, gofile.Define(choices, b.kernel.Use("Choices").Call(count, wordAt)))
		message = append(message, choices)
	}
	if t.Parsing.Suggests && t.Spellings() != nil {
		count, wordAt := b.wordListArgs(b.spellingList(t))
		hint := b.local("hint")
		prepare = append(prepare, gofile.Define(hint, b.kernel.Use("DidYouMean").Call(text, count, wordAt)))
		message = append(message, hint)
	}
	return prepare, b.errorAbout(t, message...)
}

// unknownTextFunc returns a private function that makes the unknownTextError of an enum, and declares it on first use.
func (d *definition) unknownTextFunc(e *model.Enum) expr {
	data := d.enums[e]
	if !isSet(data.unknownTextFunc) {
		b := d.newFunc(param("s", model.StringType))
		prepare, err := b.unknownTextError(e.Type, b.args[0])
		body := append(prepare, gofile.Return(err))
		doc := "returns the error for a text that spells no " + e.Type.Name + "."
		data.unknownTextFunc = b.declarePrivate(e.Type.Name+"Unknown", doc, []*model.Type{model.ErrorType}, body)
	}
	return data.unknownTextFunc
}

// A wordList is a column of strings in a table.
type wordList struct {
	table  *table
	column string
}

// wordListArgs returns the two arguments through which a kernel reads a list of words.
//
//	len(opRows), func(i int) string { return opRows[i].key }
func (b *funcBuilder) wordListArgs(words wordList) (count, wordAt expr) {
	count = gofile.Int(words.table.records)
	if isSet(words.table.array) {
		count = b.length(words.table.array)
	}
	i := b.local("i")
	signature := jen.Func().Params(jen.Add(i, b.predeclared("int"))).Add(b.predeclared("string"))
	word := words.table.at(i).get(words.column)
	oneLineBody := jen.Custom(jen.Options{Open: "{", Close: "}"}, jen.Return(word))
	return count, expr{Code: signature.Add(oneLineBody)}
}

// keyList returns the keys of the rows of an enum, or of the members and groups of a flag set.
func (d *definition) keyList(t *model.Type) wordList {
	if t.Flags != nil {
		return wordList{table: d.keyTable(t.Flags), column: "key"}
	}
	tables := d.rowTablesOf(t.Enum)
	return wordList{table: tables.fixed, column: tables.keyColumn}
}

// spellingList returns the spellings that can be suggested for a type, which must have some.
// The column "value" of the same table holds what each stands for.
func (d *definition) spellingList(t *model.Type) wordList {
	if t.Flags != nil {
		return d.keyList(t)
	}
	data := d.enums[t.Enum]
	if data.spellings == nil {
		data.spellings = d.declareSpellings(t)
	}
	return wordList{table: data.spellings, column: "key"}
}

func (d *definition) declareSpellings(t *model.Type) *table {
	all := t.Spellings()
	return d.declareTable(tableSpec{
		stem:    t.Name + "Words",
		doc:     "holds the spellings that can be suggested.",
		records: len(all),
		packed:  len(all) > plan.MaxReadable,
		columns: []column{
			{name: "key", typ: model.StringType, value: func(i int) model.Value { return model.String(all[i].Text) }},
			{name: "value", typ: t, value: func(i int) model.Value { return all[i].Value }},
		},
	})
}

// suggest returns the body of the function that finds the value whose spelling is nearest to a text.
func (b *funcBuilder) suggest(t *model.Type) block {
	miss := gofile.Return(b.value(t, nil), b.predeclared("false"))
	if t.Spellings() == nil {
		return block{miss}
	}
	words := b.spellingList(t)
	nearest := b.local("nearest")
	count, wordAt := b.wordListArgs(words)
	return block{
		gofile.Define(nearest, b.kernel.Use("Nearest").Call(b.args[0], count, wordAt)),
		gofile.If(nearest.Op("<", zero), miss),
		gofile.Return(words.table.at(nearest).get("value"), b.predeclared("true")),
	}
}
