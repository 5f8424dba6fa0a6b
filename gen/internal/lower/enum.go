package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An enum is a model.Enum that is taking on rows.
type enum struct {
	*model.Enum
	def           *definition
	owner         *partOwner
	constantNames namePattern
	numbers       counter
	lookups       map[model.Form]*model.Func // of a table or a keyword set, whether or not they are generated
}

// declareEnum declares the enum that the owner is, with room for some rows. The doc is its whole comment.
func (d *definition) declareEnum(o *partOwner, doc string, rows int) *enum {
	e := &enum{
		Enum:          model.NewEnum(d.ruleName(o), o.goName, rows),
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

// declareSecondaryEnum declares an enum that comes with the definition. The doc goes on from its name.
func (d *definition) declareSecondaryEnum(key, doc string) *enum {
	o := d.declareSecondaryType(key)
	return d.declareEnum(o, o.goName+" "+doc, 0)
}

// addRow adds the row whose key is that of n.
func (e *enum) addRow(n *load.Node, s *spec.Row) *model.Row {
	return e.addRowWithOrigin(e.owner.constantOrigin(n, &s.Loop), n, s)
}

// addRowWithOrigin is row, given what names its constant.
func (e *enum) addRowWithOrigin(from origin, n *load.Node, s *spec.Row) *model.Row {
	row := &model.Row{Key: n.Key, Text: s.Text.Or(n.Key), Doc: s.Doc.Or(""), Pos: n.KeyPos()}
	row.Go = e.def.nameConstant(e.constantNames, n, s.Go, from)
	taken, ok := e.numbers.assignAfterGaps(s.Gaps, n, s.Number)
	row.Number = taken.number
	row.Pinned = taken.pinned
	if other, isTaken := e.Numbered(row.Number).(*model.Row); ok && isTaken {
		const message = "%s has the number %v, and so has %s"
		e.def.errs.Errorf(taken.pos, message, diag.Quote(row.Key), row.Number, diag.Quote(other.Key)).
			Note(other.Pos, "the other row").Fix("give one another `number`, or make it an alias")
	}
	e.Add(row)
	return row
}

// addPlainRow adds a row that has no keys but those of about.
func (e *enum) addPlainRow(n *load.Node, about spec.About) *model.Row {
	return e.addRow(n, &spec.Row{About: about})
}

// endRows settles the integer type, and offers the parts that every enum has.
func (e *enum) endRows(pinned spec.String) {
	if len(e.Rows) > spec.MaxRows {
		e.def.errs.Errorf(e.def.Pos, "%s has %d rows; the limit is %d", e.Name, len(e.Rows), spec.MaxRows).Fix("split it")
	}
	e.chooseIntType(pinned)

	count := e.owner.resolvePart("Num", deriveName("Num", e.Type.Name, ""))
	e.def.takePartName(count)
	if count.kept() {
		e.Count = count.name
	}
	e.offer("String", e.method("String", "returns the text of v, or its number if it is no row.",
		model.EnumString, model.StringType))
	e.offer("IsValid", e.method("IsValid", "reports whether v is a row.", model.EnumValid, model.BoolType))
	e.offer("Values", &model.Func{
		Name:    e.Type.Name + "Values",
		Doc:     "yields every " + e.Type.Name + ", in the order of the rules.",
		Results: results(model.SeqOf(e.Type)),
		Body:    model.EnumValues,
	})
}

func (e *enum) offer(key string, f *model.Func) *part { return e.def.offer(e.owner, key, f) }

// method returns a method of the enum that takes its receiver alone.
func (e *enum) method(name, doc string, body model.Body, out ...*model.Type) *model.Func {
	return methodOf(e.Type, name, doc, body, out...)
}

func (e *enum) chooseIntType(pinned spec.String) {
	e.Underlying = model.DefaultInt(e.Bounds())
	if pinned.Node != nil {
		e.pinIntType(pinned)
	} else if e.Underlying == nil {
		e.def.errs.Errorf(e.def.Pos, "no integer type holds all the numbers of %s", e.Name).
			Fix("keep them within int64, or within uint64")
	}
	if e.Underlying == nil {
		e.Underlying = model.Int64Type
	}
	e.Type.Min, e.Type.Max = e.Underlying.Min, e.Underlying.Max
}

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

// endPlainRows is close for an enum that has no lookup of its own.
func (e *enum) endPlainRows() *model.Enum {
	e.endRows(spec.String{})
	e.newWordLookup(spec.Spelling{}).offerTextFuncs()
	return e.Enum
}

// addDeclaredField adds a field that the author has declared, with the methods that read it.
func (e *enum) addDeclaredField(name, method, doc string, column *model.Column, pos diag.Pos, from origin) {
	for _, f := range e.addField(name, method, doc, column) {
		f.Pos = pos
		e.def.addDeclaredFunc(f, from)
	}
}

// addFieldPart adds a field that the kind of definition provides. The methods that read it are a part.
func (e *enum) addFieldPart(key, doc string, column *model.Column) {
	p := e.owner.resolvePart(key, key)
	for _, f := range e.addField(model.Fold(key), p.name, doc, column) {
		e.def.addFuncOfPart(p, f)
	}
}

// addField records a field, and returns the method that reads it and, for a list, its Len and At.
func (e *enum) addField(field, name, doc string, column *model.Column) []*model.Func {
	column.Name = e.Type.Name + name
	read := func(part model.Part) model.Read { return model.Read{Column: column, Field: field, Part: part} }
	whole := e.method(name, doc, read(model.Whole), resultsOf(column)...)
	e.Fields = append(e.Fields, &model.Field{Name: field, Column: column, Accessor: whole})
	if column.Type.Kind != model.KindList {
		return []*model.Func{whole}
	}
	length := e.method(name+"Len", "returns the number of items that "+name+" yields.",
		read(model.Length), model.IntType)
	item := e.method(name+"At", "returns item i of "+name+". It panics if i is out of range.",
		read(model.Item), column.Type.Elem)
	item.Params = append(item.Params, param("i", model.IntType))
	return []*model.Func{whole, length, item}
}
