package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An enum is a model.Enum that is being built. It is declared, gets its rows, and is completed by endRows.
type enum struct {
	*model.Enum
	def           *definition
	owner         *partOwner
	constantNames namePattern // empty if the rows get no constants
	numbers       counter
	// lookups holds the four forms of the lookup of a table or a keyword set, even those that are left out.
	lookups map[model.Form]*model.Func
}

// declareEnum declares the type of o as an enum, with room for rowCount rows. The doc is the type's whole comment.
func (d *definition) declareEnum(o *partOwner, doc string, rowCount int) *enum {
	e := &enum{
		Enum:          model.NewEnum(d.ruleName(o), o.goName, rowCount),
		def:           d,
		owner:         o,
		constantNames: namePattern(o.goName + "{Key}"),
		numbers:       counter{reader: d.reader, key: "number", within: anyNumber, next: model.IntOf(1)},
	}
	e.Doc = doc
	d.types[e.Name] = e.Type
	d.Enums = append(d.Enums, e.Enum)
	return e
}

// declareSecondaryEnum declares an enum that comes with the definition. Its comment is its name followed by doc.
func (d *definition) declareSecondaryEnum(key, doc string) *enum {
	o := d.declareSecondaryType(key)
	return d.declareEnum(o, o.goName+" "+doc, 0)
}

// addRow adds a row that has the key of the entry.
func (e *enum) addRow(entry *load.Node, s *spec.Row) *model.Row {
	return e.addRowWithOrigin(e.owner.constantOrigin(entry, &s.Loop), entry, s)
}

// addPlainRow is addRow for an entry that can have no keys besides `go` and `doc`.
func (e *enum) addPlainRow(entry *load.Node, about spec.About) *model.Row {
	return e.addRow(entry, &spec.Row{About: about})
}

// addRowWithOrigin is addRow for a caller that knows better how the name of the row's constant can be changed.
func (e *enum) addRowWithOrigin(from origin, entry *load.Node, s *spec.Row) *model.Row {
	row := &model.Row{Key: entry.Key, Text: s.Text.Or(entry.Key), Doc: s.Doc.Or(""), Pos: entry.KeyPos()}
	row.Go = e.def.nameConstant(e.constantNames, entry, s.Go, from)
	assigned, ok := e.numbers.assignAfterGaps(s.Gaps, entry, s.Number)
	row.Number = assigned.number
	row.Pinned = assigned.pinned
	if other, isTaken := e.Numbered(row.Number).(*model.Row); ok && isTaken {
		const message = "%s has the number %v, and so has %s"
		e.def.errs.Errorf(assigned.pos, message, diag.Quote(row.Key), row.Number, diag.Quote(other.Key)).
			Note(other.Pos, "the other row").Fix("give one another `number`, or make it an alias")
	}
	e.Add(row)
	return row
}

// noGivenType is the absent key `type` of an enum that cannot have one.
var noGivenType spec.String

// endRows is called after the last row. It chooses the integer type, and offers the parts that every enum has.
func (e *enum) endRows(givenType spec.String) {
	if len(e.Rows) > spec.MaxRows {
		e.def.errs.Errorf(e.def.Pos, "%s has %d rows; the limit is %d", e.Name, len(e.Rows), spec.MaxRows).
			Fix("split it")
	}
	e.chooseIntType(givenType)

	count := e.owner.resolvePart("Num", deriveName("Num", e.Type.Name, ""))
	e.def.takePartName(count)
	if count.kept() {
		e.Count = count.name
	}
	const stringDoc = "returns the text of v, or its number if it is no row."
	e.offer("String", e.method("String", stringDoc, model.EnumString, model.StringType))
	e.offer("IsValid", e.method("IsValid", "reports whether v is a row.", model.EnumValid, model.BoolType))
	e.offer("Values", &model.Func{
		Name:    e.Type.Name + "Values",
		Doc:     "yields every " + e.Type.Name + ", in the order of the rules.",
		Results: results(model.SeqOf(e.Type)),
		Body:    model.EnumValues,
	})
}

// endPlainRows is endRows for a secondary enum that has no lookup. It offers MarshalText and UnmarshalText too.
func (e *enum) endPlainRows() *model.Enum {
	e.endRows(noGivenType)
	e.offerTextFuncsByKey()
	return e.Enum
}

// offerTextFuncsByKey offers the functions between rows and text for an enum whose rows have no spellings.
func (e *enum) offerTextFuncsByKey() {
	noWords := e.newWordLookup(spec.Spelling{})
	noWords.offerTextFuncs()
}

// offer is definition.offer for a part of the enum.
func (e *enum) offer(key string, f *model.Func) *part { return e.def.offer(e.owner, key, f) }

// method returns a method of the enum that has no parameter besides its receiver.
func (e *enum) method(name, doc string, body model.Body, out ...*model.Type) *model.Func {
	return methodOf(e.Type, name, doc, body, out...)
}

// chooseIntType sets the underlying type: the given one, or else the smallest usual one that holds every number.
func (e *enum) chooseIntType(given spec.String) {
	e.Underlying = model.DefaultInt(e.Bounds())
	if given.Node != nil {
		e.pinIntType(given)
	} else if e.Underlying == nil {
		e.def.errs.Errorf(e.def.Pos, "no integer type holds all the numbers of %s", e.Name).
			Fix("keep them within int64, or within uint64")
	}
	if e.Underlying == nil {
		e.Underlying = model.Int64Type // any type will do to go on with after the error
	}
	e.Type.Min, e.Type.Max = e.Underlying.Min, e.Underlying.Max
}

// pinIntType sets the underlying type that the author chose, and reports the first row that does not fit it.
func (e *enum) pinIntType(name spec.String) {
	e.Underlying = e.def.integerType(name)
	e.Pinned = true
	if e.Underlying == nil {
		return
	}
	for _, row := range e.Rows {
		if !e.Underlying.Holds(row.Number) {
			const message = "the number of %s, %v, does not fit %s"
			e.def.errs.Errorf(row.Pos, message, diag.Quote(row.Key), row.Number, name.Text).
				Note(name.Pos(), "the type is set here").Fix("choose a wider `type`, or remove it")
			return
		}
	}
}

// addDeclaredField adds a field that the author has declared, and the methods that read it.
func (e *enum) addDeclaredField(name, method, doc string, column *model.Column, pos diag.Pos, from origin) {
	accessors := e.addField(name, method, doc, column)
	for _, f := range accessors {
		f.Pos = pos
		e.def.addDeclaredFunc(f, from)
	}
}

// addFieldPart adds a field that is built into the kind of definition. The methods that read it make up one part.
func (e *enum) addFieldPart(key, doc string, column *model.Column) {
	p := e.owner.resolvePart(key, key)
	accessors := e.addField(model.Fold(key), p.name, doc, column)
	for _, f := range accessors {
		e.def.addFuncOfPart(p, f)
	}
}

// addField adds a field to the enum, and returns the methods that read it for the caller to add.
// A list such as Args has three: Args, ArgsLen and ArgsAt.
func (e *enum) addField(name, method, doc string, column *model.Column) []*model.Func {
	column.Name = e.Type.Name + method
	read := func(part model.ReadPart) model.Read { return model.Read{Column: column, Field: name, Part: part} }
	whole := e.method(method, doc, read(model.Whole), resultsOf(column)...)
	e.Fields = append(e.Fields, &model.Field{Name: name, Column: column, Accessor: whole})
	if column.Type.Kind != model.KindList {
		return []*model.Func{whole}
	}

	lengthDoc := "returns the number of items that " + method + " yields."
	length := e.method(method+"Len", lengthDoc, read(model.Length), model.IntType)
	itemDoc := "returns item i of " + method + ". It panics if i is out of range."
	item := e.method(method+"At", itemDoc, read(model.Item), column.Type.Elem)
	item.Params = append(item.Params, param("i", model.IntType))
	return []*model.Func{whole, length, item}
}
