package c

import (
	"cmp"
	"math"
	"math/big"
)

// A constant is a number, a string or the null pointer.
//
// A nil *constant is a value that is not known, such as that of a name or of 1 / 0. The operations in this file
// take nil and pass it on.
type constant struct {
	typ        cType
	intValue   *big.Int // of an integer or a boolean; otherwise nil
	floatValue float64  // of a floating type
	text       string   // of a string, whose type is pointerType
	isNull     bool
}

var nullPointer = &constant{typ: pointerType, isNull: true}

// intConstant returns n wrapped into the range of the integer type t.
func intConstant(t cType, n *big.Int) *constant {
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(t.bits))
	wrapped := new(big.Int).Mod(n, modulus)
	hasTopBit := wrapped.BitLen() == t.bits
	if hasTopBit && !t.unsigned {
		wrapped.Sub(wrapped, modulus)
	}
	return &constant{typ: t, intValue: wrapped}
}

// floatConstant returns x rounded to the floating type t, or nil if the result is not finite.
func floatConstant(t cType, x float64) *constant {
	if t.bits == floatType.bits {
		x = float64(float32(x))
	}
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return nil
	}
	return &constant{typ: t, floatValue: x}
}

func boolConstant(holds bool) *constant {
	if holds {
		return &constant{typ: boolType, intValue: big.NewInt(1)}
	}
	return &constant{typ: boolType, intValue: big.NewInt(0)}
}

func (c *constant) isNumber() bool { return c != nil && c.typ.isArithmetic() }

func (c *constant) isString() bool { return c != nil && c.typ.kind == pointer && !c.isNull }

func (c *constant) isNegativeInt() bool {
	return c != nil && c.intValue != nil && c.intValue.Sign() < 0
}

// isZero reports whether C takes c for false. It must be known.
func (c *constant) isZero() bool {
	switch c.typ.kind {
	case pointer:
		return c.isNull
	case floating:
		return c.floatValue == 0
	}
	return c.intValue.Sign() == 0
}

// convert returns what a variable of the type t holds once c is assigned to it, or nil.
func (c *constant) convert(t cType) *constant {
	switch {
	case c == nil:
		return nil
	case t.kind == boolean:
		return boolConstant(!c.isZero())
	case t.kind == pointer && c.isString():
		return c
	case t.kind == pointer && c.isZero():
		return nullPointer
	case t.kind == floating && c.isNumber():
		return c.toFloat(t)
	case t.kind == integer && c.isNumber():
		return c.toInt(t)
	}
	return nil
}

// The bits in the mantissas of float and double.
const (
	floatPrecision  = 24
	doublePrecision = 53
)

func (c *constant) toFloat(t cType) *constant {
	if c.typ.kind == floating {
		return floatConstant(t, c.floatValue)
	}
	// Going to float by way of double would round twice.
	rounded := new(big.Float).SetPrec(doublePrecision)
	if t.bits == floatType.bits {
		rounded.SetPrec(floatPrecision)
	}
	rounded.SetInt(c.intValue)
	x, _ := rounded.Float64()
	return floatConstant(t, x)
}

func (c *constant) toInt(t cType) *constant {
	if c.typ.kind != floating {
		return intConstant(t, c.intValue)
	}
	truncated, _ := big.NewFloat(c.floatValue).Int(nil)
	n := intConstant(t, truncated)
	if n.intValue.Cmp(truncated) != 0 {
		return nil // C leaves the result undefined if the integer cannot hold the value
	}
	return n
}

// promoted returns the type in which C computes with a value of the type t: anything narrower than int becomes int.
func promoted(t cType) cType {
	if t.kind != floating && t.bits < intType.bits {
		return intType
	}
	return t
}

// commonType returns the type in which C computes with two numbers, by its usual arithmetic conversions:
// a floating type wins, then the wider type, and then the unsigned one.
func commonType(a, b cType) cType {
	a = promoted(a)
	b = promoted(b)
	firstWins := a.unsigned
	if a.kind != b.kind {
		firstWins = a.kind == floating
	} else if a.bits != b.bits {
		firstWins = a.bits > b.bits
	}
	if firstWins {
		return a
	}
	return b
}

// unary applies one of the operators +, -, ! and ~.
func unary(operator string, x *constant) *constant {
	if !x.isNumber() {
		return nil
	}
	x = x.convert(promoted(x.typ))
	switch {
	case operator == "+":
		return x
	case operator == "!":
		return boolConstant(x.isZero())
	case operator == "-" && x.typ.kind == floating:
		return floatConstant(x.typ, -x.floatValue)
	case operator == "-":
		return intConstant(x.typ, new(big.Int).Neg(x.intValue))
	case operator == "~" && x.typ.kind == integer:
		return intConstant(x.typ, new(big.Int).Not(x.intValue))
	}
	return nil
}

// binary applies one of the operators in precedence. Both operands must be known, even for && and ||.
func binary(operator string, x, y *constant) *constant {
	if !x.isNumber() || !y.isNumber() {
		return nil
	}
	switch operator {
	case "&&":
		return boolConstant(!x.isZero() && !y.isZero())
	case "||":
		return boolConstant(!x.isZero() || !y.isZero())
	case "<<", ">>":
		return shift(operator, x.convert(promoted(x.typ)), y)
	}

	t := commonType(x.typ, y.typ)
	x = x.convert(t)
	y = y.convert(t)
	switch operator {
	case "==", "!=", "<", "<=", ">", ">=":
		return compare(operator, x, y)
	}
	if t.kind == floating {
		return floatArithmetic(operator, x, y)
	}
	return intArithmetic(operator, x, y)
}

var intOperations = map[string]func(result, x, y *big.Int) *big.Int{
	"+": (*big.Int).Add, "-": (*big.Int).Sub, "*": (*big.Int).Mul, "/": (*big.Int).Quo, "%": (*big.Int).Rem,
	"&": (*big.Int).And, "|": (*big.Int).Or, "^": (*big.Int).Xor,
}

func intArithmetic(operator string, x, y *constant) *constant {
	divides := operator == "/" || operator == "%"
	if divides && y.isZero() {
		return nil
	}
	operation := intOperations[operator]
	return intConstant(x.typ, operation(new(big.Int), x.intValue, y.intValue))
}

func floatArithmetic(operator string, x, y *constant) *constant {
	switch operator {
	case "+":
		return floatConstant(x.typ, x.floatValue+y.floatValue)
	case "-":
		return floatConstant(x.typ, x.floatValue-y.floatValue)
	case "*":
		return floatConstant(x.typ, x.floatValue*y.floatValue)
	case "/":
		return floatConstant(x.typ, x.floatValue/y.floatValue)
	}
	return nil
}

// shift returns nil where C leaves the result undefined: for a count that is negative, or not less than the width of x.
func shift(operator string, x, count *constant) *constant {
	if x.intValue == nil || count.intValue == nil || !count.intValue.IsUint64() {
		return nil
	}
	n := count.intValue.Uint64()
	if n >= uint64(x.typ.bits) {
		return nil
	}
	if operator == "<<" {
		return intConstant(x.typ, new(big.Int).Lsh(x.intValue, uint(n)))
	}
	return intConstant(x.typ, new(big.Int).Rsh(x.intValue, uint(n)))
}

// compare applies an operator such as <= to two numbers of one type.
func compare(operator string, x, y *constant) *constant {
	order := cmp.Compare(x.floatValue, y.floatValue)
	if x.intValue != nil {
		order = x.intValue.Cmp(y.intValue)
	}
	outcomes := map[string]bool{
		"==": order == 0, "!=": order != 0, "<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0,
	}
	return boolConstant(outcomes[operator])
}
