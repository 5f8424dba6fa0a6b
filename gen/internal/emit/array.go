package emit

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// An array returns the Go expression for one of its items, given that for an unsigned index which is in range.
type array func(index string) string

// maxLiteral is the most items of an array that is written as a literal. A larger one is packed
// into a string, which nobody would have read and the compiler takes in at once.
const maxLiteral = 512

// array writes constant values, and returns the way to read them. A nil value is zero.
func (f *file) array(stem string, t *model.Type, values []model.Value) array {
	wide := t.Flags != nil && t.Flags.Wide
	identity := t.Kind == model.KindRow || t.Kind == model.KindInt
	for i := 0; identity && i < len(values); i++ {
		identity = model.Number(values[i]) == model.IntOf(i)
	}
	switch {
	case identity:
		return func(i string) string { return f.typ(t) + "(" + i + ")" }
	case t.Kind == model.KindForeign || wide || len(values) <= maxLiteral && !slices.ContainsFunc(values, func(v model.Value) bool { return !hasLiteral(v) }):
		name := f.literalArray(stem, t, values)
		return func(i string) string { return name + "[" + i + "]" }
	case t.Kind == model.KindString:
		return f.stringArray(stem, values)
	case t.Kind == model.KindBool:
		packed := make([]byte, (len(values)+7)/8)
		for i, v := range values {
			packed[i/8] |= byte(model.Number(v).Bits()) << (i % 8)
		}
		name := f.text(stem, string(packed))
		return func(i string) string { return fmt.Sprintf("%s[%[2]s/8]>>(%[2]s%%8)&1 != 0", name, operand(i)) }
	}
	return f.packedArray(stem, t, values)
}

// operand puts an expression in parentheses if it has an operator at its top.
func operand(expression string) string {
	if strings.ContainsAny(expression, "+-^&>") {
		return "(" + expression + ")"
	}
	return expression
}

func (f *file) literalArray(stem string, t *model.Type, values []model.Value) string {
	items := make([]string, len(values))
	for i, v := range values {
		items[i] = f.literal(t, v)
	}
	name := f.helper(stem)
	f.printf("\nvar %s = [...]%s%s\n", name, typeName(t), wrap(items))
	return name
}

// numbers is array for indexes and offsets, in the smallest type that holds them.
func (f *file) numbers(stem string, numbers []int) array {
	values := make([]model.Value, len(numbers))
	for i, n := range numbers {
		values[i] = model.IntOf(n)
	}
	if len(values) > maxLiteral {
		return f.array(stem, model.UintType, values)
	}
	at := f.array(stem, model.SmallestInt(model.Int{}, model.IntOf(slices.Max(numbers))), values)
	return func(i string) string { return "uint(" + at(i) + ")" }
}

func (f *file) stringArray(stem string, values []model.Value) array {
	var text strings.Builder
	offsets := make([]int, 1, len(values)+1)
	for _, v := range values {
		s, _ := v.(model.String)
		text.WriteString(string(s))
		offsets = append(offsets, text.Len())
	}
	// With the spare bytes, this is often the very text that a lookup has.
	name, offset := f.text(stem, text.String()+plan.Spare), f.numbers(stem+"Offsets", offsets)
	return func(i string) string { return name + "[" + offset(i) + ":" + offset(i+"+1") + "]" }
}

func (f *file) packedArray(stem string, t *model.Type, values []model.Value) array {
	words, least, most := make([]uint64, len(values)), model.Int{}, model.Int{}
	for i, v := range values {
		n := model.Number(v)
		if x, isFloat := v.(model.Float); isFloat {
			n = model.UintOf(math.Float64bits(float64(x)))
		}
		if words[i] = n.Bits(); n.Compare(least) < 0 {
			least = n
		} else if n.Compare(most) > 0 {
			most = n
		}
	}
	stored := model.SmallestInt(least, most)
	size := (bits.Len64(stored.Max.Bits()) + 7) / 8
	packed := make([]byte, 0, size*len(words)+8)
	for _, word := range words {
		packed = binary.LittleEndian.AppendUint64(packed, word)[:len(packed)+size]
	}
	name := f.text(stem, string(packed))
	return func(i string) string {
		item := name + "[" + i + "]"
		if size > 1 {
			item = fmt.Sprintf("rulecLoad%d(%s, int(%s)*%d)", size*8, name, i, size)
		}
		switch {
		case t.Kind == model.KindFloat:
			return qualified("math", "Float64frombits") + "(uint64(" + item + "))"
		case least != model.Int{}:
			item = stored.Name + "(" + item + ")"
		}
		return f.typ(t) + "(" + item + ")"
	}
}

// text writes a string constant, unless there is one with that value, and returns its name.
func (f *file) text(stem, value string) string {
	if f.texts[value] != "" {
		return f.texts[value]
	}
	const perLine = 1 << 10
	quoted := make([]byte, 0, 3*len(value))
	for i := 0; i == 0 || i < len(value); i += perLine {
		if i > 0 {
			quoted = append(quoted, " +\n\t"...)
		}
		quoted = append(quoted, '"')
		for _, c := range []byte(value[i:min(i+perLine, len(value))]) {
			if quoted = append(quoted, c); c < ' ' || c > '~' || c == '"' || c == '\\' {
				const digits = "0123456789abcdef"
				quoted = append(quoted[:len(quoted)-1], '\\', 'x', digits[c>>4], digits[c&15])
			}
		}
		quoted = append(quoted, '"')
	}
	f.texts[value] = f.helper(stem)
	f.printf("\nconst %s = %s\n", f.texts[value], f.spare(quoted))
	return f.texts[value]
}

// offset returns the expression for the distance of an integer from base, as a uint64. One below base is far above.
func offset(expression string, base model.Int) string {
	switch expression = "uint64(" + expression + ")"; base.Compare(model.Int{}) {
	case 1:
		return expression + "-" + base.String()
	case -1:
		return expression + "+" + strconv.FormatUint(-base.Bits(), 10)
	}
	return expression
}
