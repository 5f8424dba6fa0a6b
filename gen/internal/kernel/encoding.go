package kernel

import (
	"errors"
	"strconv"
)

// CheckOperand returns an error unless an instruction word can hold the value of an operand.
//
// The values that fit are base, plus any subset of the bits in plain, plus sign for a negative one.
// sign is the weight of the operand's sign bit, such as -2048, or 0 if the operand is unsigned.
// A negative value is passed in two's complement.
func CheckOperand(row, name string, value uint64, negative bool, base, plain uint64, sign int64) error {
	rest := value - base
	if negative {
		rest -= uint64(sign)
	}
	if rest&^plain == 0 {
		return nil
	}

	// The value does not fit. The rest only works out what to say.
	held := plain | uint64(sign)
	step := held & -held // the lowest bit that the word holds
	least := strconv.FormatUint(base, 10)
	if sign != 0 {
		least = strconv.FormatInt(sign+int64(base), 10)
	}
	var outOfRange bool
	if negative {
		outOfRange = int64(value) < sign
	} else {
		tooSmall := sign == 0 && value < base
		outOfRange = tooSmall || value > base|plain|(step-1)
	}
	fault := "does not fit the bits that the word has for it"
	switch {
	case held == 0:
		fault = "must be " + least + ", as the word has no bits for it"
	case outOfRange:
		fault = "is out of range: it must be from " + least + " to " + strconv.FormatUint(base|plain, 10)
	case value%step != 0 && base%step == 0:
		fault = "is misaligned: it must be a multiple of " + strconv.FormatUint(step, 10)
	}
	return OperandError(row, name, value, negative, fault)
}

// OperandError returns the error for an operand that cannot be encoded.
func OperandError(row, name string, value uint64, negative bool, fault string) error {
	number := strconv.FormatUint(value, 10)
	if negative {
		number = strconv.FormatInt(int64(value), 10)
	}
	return errors.New(row + ": operand " + name + " = " + number + " " + fault)
}
