package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// flagsString returns the body of String, which gives a text such as "const|atomic|0x80".
// It writes a bar before every part, and trims the first bar at the end.
func (b *funcBuilder) flagsString(set *model.FlagSet) block {
	text := b.local("text")
	bar := gofile.String("|")
	write := func(s expr) jen.Code { return text.Dot("WriteString").Call(s) }
	body := block{
		jen.Var().Add(text, b.Standard("strings", "Builder")),
		b.forMembers(set, func(key, _ expr) block { return block{write(bar), write(key)} }),
	}
	if set.HasSpareBits() { // for bits that are no member
		strays := b.local("strays")
		findStrays := gofile.Define(strays, b.args[0].Op("&^", gofile.Hex(set.Mask())))
		digits := b.Standard("strconv", "FormatUint").Call(b.convert("uint64", strays), gofile.Int(16))
		writeStrays := write(gofile.String("|0x").Op("+", digits))
		body = append(body, gofile.IfInit(findStrays, strays.Op("!=", zero), writeStrays))
	}
	trimmed := b.Standard("strings", "TrimPrefix").Call(text.Dot("String").Call(), bar)
	return append(body, gofile.Return(trimmed))
}

// flagsMarshal returns the body of MarshalText.
func (b *funcBuilder) flagsMarshal(set *model.FlagSet) block {
	text := b.callFlags(set, model.FlagsString, b.args[0])
	return block{gofile.Return(b.typeOf(model.BytesType).Call(text), b.predeclared("nil"))}
}

// flagsValue returns the body of Value, for database/sql.
func (b *funcBuilder) flagsValue(set *model.FlagSet) block {
	text := b.callFlags(set, model.FlagsString, b.args[0])
	return block{gofile.Return(text, b.predeclared("nil"))}
}

// flagsParse returns the body of the function that reads keys joined by bars.
func (b *funcBuilder) flagsParse(set *model.FlagSet) block {
	v, key, flags := b.local("v"), b.local("key"), b.local("flags")
	add := gofile.Assign(v, "|=", flags)
	if set.Wide {
		add = gofile.Assign(v, "=", b.callFlags(set, model.FlagsUnion, v, flags))
	}
	empty := b.flags(set.Of())
	eachKey := append(b.flagsOfKey(set, flags, key, empty), add)
	return block{
		jen.Var().Add(v, b.typeOf(set.Type)),
		b.forParts(set, b.args[0], "|", key, eachKey),
		gofile.Return(v, b.predeclared("nil")),
	}
}

// flagsUnmarshal returns the body of UnmarshalText, GobDecode or Set.
func (b *funcBuilder) flagsUnmarshal(set *model.FlagSet) block {
	return b.parseAndStore(set, b.asString(b.args[0]))
}

// flagsScan returns the body of Scan, for database/sql. Narrow flags also accept a number that fits their type.
func (b *funcBuilder) flagsScan(set *model.FlagSet) block {
	var acceptsNumber numberTest
	if !set.Wide {
		acceptsNumber = func(flags, number expr) expr { return b.convert("int64", flags).Op("==", number) }
	}
	text := b.local("text")
	body := b.sqlToText(set.Type, text, acceptsNumber)
	return append(body, b.parseAndStore(set, text)...)
}

// parseAndStore returns the statements that end a setter such as UnmarshalText.
//
//	parsed, err := ParseQual(text)
//	if err == nil {
//		*v = parsed
//	}
//	return err
func (b *funcBuilder) parseAndStore(set *model.FlagSet, text expr) block {
	parsed, err := b.local("parsed"), b.local("err")
	return block{
		gofile.Define(gofile.List(parsed, err), b.callFlags(set, model.FlagsParse, text)),
		gofile.If(err.Op("==", b.predeclared("nil")), b.store(parsed)),
		gofile.Return(err),
	}
}

// forParts returns a loop over the parts of a text between separators. It must agree with model.FlagSet.Split.
//
//	for more := strings.TrimSpace(text) != ""; more; {
//		var part string
//		part, text, more = strings.Cut(text, "|")
//		part = strings.TrimSpace(part)
//		body
//	}
func (b *funcBuilder) forParts(set *model.FlagSet, text expr, separator string, part expr, body block) jen.Code {
	more := b.local("more")
	cut := b.Standard("strings", "Cut").Call(text, gofile.String(separator))
	nextPart := block{
		jen.Var().Add(part, b.predeclared("string")),
		gofile.Assign(gofile.List(part, text, more), "=", cut),
	}
	if set.Trims() {
		trim := b.Standard("strings", "TrimSpace")
		nextPart = append(nextPart, gofile.Assign(part, "=", trim.Call(part)))
		text = trim.Call(text)
	}
	start := gofile.Define(more, text.Op("!=", gofile.String("")))
	return jen.For(start, more, jen.Empty()).Block(append(nextPart, body...)...)
}

// flagsOfKey returns the statements that declare the variable flags, with the value of one key.
//
//	flags, err := qualOfKey(key)
//	if err != nil {
//		return onError, err
//	}
func (b *funcBuilder) flagsOfKey(set *model.FlagSet, flags, key, onError expr) block {
	err := b.local("err")
	return block{
		gofile.Define(gofile.List(flags, err), b.ofKeyFunc(set).Call(key)),
		gofile.If(err.Op("!=", b.predeclared("nil")), gofile.Return(onError, err)),
	}
}

// ofKeyFunc returns the private function that reads one key of a flag set, and declares it on first use.
// For narrow flags it also reads bits in the form 0x80, as String writes those that are no member.
func (d *definition) ofKeyFunc(set *model.FlagSet) expr {
	data := d.flagSets[set]
	if isSet(data.ofKeyFunc) {
		return data.ofKeyFunc
	}
	b := d.newFunc(param("key", model.StringType))
	key, i := b.args[0], b.local("i")
	keys := d.keyTable(set)
	isKey := keys.at(i).get("key").Op("==", key)
	returnValue := gofile.Return(keys.at(i).get("value"), b.predeclared("nil"))
	body := block{keys.forEach(i, gofile.If(isKey, returnValue))}

	doc := "returns the member or the group that has a key."
	if !set.Wide {
		body = append(body, b.returnIfHex(set, key))
		doc = "returns the member or the group that has a key, or the bits that are written as in 0x80."
	}
	prepare, err := b.unknownTextError(set.Type, key)
	body = append(body, prepare...)
	body = append(body, gofile.Return(b.flags(set.Of()), err))

	results := []*model.Type{set.Type, model.ErrorType}
	data.ofKeyFunc = b.declarePrivate(set.Type.Name+"OfKey", doc, results, body)
	return data.ofKeyFunc
}

// returnIfHex returns the statement that accepts a key such as 0x80, if the bits fit the type.
//
//	if word, ok := rulecHexBits(key); ok && uint64(Qual(word)) == word {
//		return Qual(word), nil
//	}
func (b *funcBuilder) returnIfHex(set *model.FlagSet, key expr) jen.Code {
	word, ok := b.local("word"), b.local("ok")
	flags := b.typeOf(set.Type).Call(word)
	readHex := gofile.Define(gofile.List(word, ok), b.kernel.Use("HexBits").Call(key))
	fits := b.convert("uint64", flags).Op("==", word)
	return gofile.IfInit(readHex, ok.Op("&&", fits), gofile.Return(flags, b.predeclared("nil")))
}
