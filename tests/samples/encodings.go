package samples

import "fmt"

// Instructions returns the encoding Inst, whose n rows have the formats of RISC-V and depend on a few options.
// The opcodes are enough for 3,700 rows.
func Instructions(n int) string {
	return `[options]
E0 = "bool"
E1 = "bool"
[table.Reg.rows]
"x{n}" = { for.n = "0..31", number = "{n}" }
[encoding.Inst]
width = 32
operands = { rd = "Reg", rs1 = "Reg", rs2 = "Reg", imm = "int32" }
[encoding.Inst.rows]
` + lines(n, instruction)
}

// instruction returns row i of Instructions. One row in five needs an option, and one in twenty tests an operand too.
func instruction(i int) string {
	conditions := ""
	if i%5 == 0 {
		conditions += fmt.Sprintf(", when = 'E%d'", i%2)
	}
	if i%20 == 0 {
		conditions += `, where = 'rs1 != "x0"'`
	}
	return fmt.Sprintf("%s = { bits = %q%s }", Name(i), instructionBits(i), conditions)
}

// instructionBits returns the bit pattern of row i. Seven rows in eight take three registers. The eighth has an
// immediate in place of funct7, so it needs a major opcode and a funct3 that no other row has.
func instructionBits(i int) string {
	if i%8 != 0 {
		funct7, funct3, opcode := i/64, i%8, i/8%8
		return fmt.Sprintf("%07b rs2[4:0] rs1[4:0] %03b rd[4:0] 1%06b", funct7, funct3, opcode)
	}
	n := i / 8 // among the rows that have an immediate
	funct3, opcode := n%8, n/8
	if n%2 == 0 {
		return fmt.Sprintf("imm[11:0] rs1[4:0] %03b rd[4:0] 0%06b", funct3, opcode)
	}
	return fmt.Sprintf("imm[12|10:5] rs2[4:0] rs1[4:0] %03b imm[4:1|11] 0%06b", funct3, opcode)
}
