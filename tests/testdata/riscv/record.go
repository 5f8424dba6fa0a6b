//go:build ignore

// This program records what llvm-mc makes of every 16-bit word and of a sample of 32-bit ones. See README.md.
package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func main() {
	var short []uint32
	for word := range uint32(1 << 16) {
		short = append(short, word)
	}
	record("llvm16.tsv.gz", short, 2)
	record("llvm32.tsv.gz", sample(), 4)
}

// The fields of a 32-bit instruction.
const (
	opcodeMask = 0x7f
	funct3Mask = 0x7 << 12
	rdMask     = 0x1f << 7
	rs1Mask    = 0x1f << 15
	rs2Mask    = 0x1f << 20
	registers  = rdMask | rs1Mask | rs2Mask
)

// Some of the opcodes.
const (
	fence  = 0x0f
	atomic = 0x2f
	system = 0x73
)

func encode(funct7, funct3, opcode uint32) uint32 { return funct7<<25 | funct3<<12 | opcode }

// sample chooses 32-bit words without looking at the rules, so that it can find what those leave out.
func sample() []uint32 {
	random := rand.New(rand.NewPCG(1, 1))
	words := map[uint32]bool{}
	add := func(word uint32) { words[word] = true }

	for funct7 := range uint32(128) {
		for funct3 := range uint32(8) {
			for major := range uint32(32) {
				add(encode(funct7, funct3, major<<2|3) | random.Uint32()&registers)
			}
		}
	}
	opcodes := []uint32{0x03, fence, 0x13, 0x17, 0x1b, 0x23, atomic, 0x33, 0x37, 0x3b, 0x63, 0x67, 0x6f, system}
	for _, opcode := range opcodes {
		for range 700 {
			add(random.Uint32()&^opcodeMask | opcode)
			fewOnes := random.Uint32() & random.Uint32() & random.Uint32()
			add(fewOnes&^opcodeMask | opcode)
		}
	}
	for immediate := range uint32(1 << 12) {
		add(immediate<<20 | fence)
		add(immediate<<20 | system)
	}
	// Atomics of both sizes that have no second source.
	for funct7 := range uint32(128) {
		for _, funct3 := range []uint32{2, 3} {
			add(encode(funct7, funct3, atomic) | random.Uint32()&(rdMask|rs1Mask))
		}
	}
	// Arithmetic and atomics fix the most bits, so chance alone seldom finds them.
	for range 2000 {
		funct7 := []uint32{0, 1, 32}[random.IntN(3)]
		opcode := []uint32{0x13, 0x1b, 0x33, 0x3b}[random.IntN(4)]
		add(encode(funct7, 0, opcode) | random.Uint32()&(registers|funct3Mask))
		const fixedInAtomics = 0b110<<12 | opcodeMask // funct3 is 2 or 3
		add(encode(0, 2, atomic) | random.Uint32()&^fixedInAtomics)
	}
	for range 2000 {
		add(random.Uint32() | 3) // any 32-bit word
	}
	return slices.Sorted(maps.Keys(words))
}

var refusal = regexp.MustCompile(`(?m)^<stdin>:(\d+):\d+: warning: invalid instruction encoding`)

// disassemble returns what llvm-mc prints for each word of the given size in bytes, or "invalid".
func disassemble(words []uint32, size int) (answers []string) {
	var input, output, warnings bytes.Buffer
	for _, word := range words {
		input.WriteString("[") // one instruction, whatever its first bits say
		for i := range size {
			fmt.Fprintf(&input, " %#x", word>>(8*i)&0xff)
		}
		input.WriteString(" ]\n")
	}
	llvm := exec.Command("llvm-mc-22", "--disassemble",
		"-triple=riscv64", "-mattr=+m,+a,+c", "-M=no-aliases", "-M=numeric")
	llvm.Stdin = &input
	llvm.Stdout = &output
	llvm.Stderr = &warnings
	runErr := llvm.Run() // it fails if any word is invalid

	invalid := map[int]bool{}
	for _, match := range refusal.FindAllStringSubmatch(warnings.String(), -1) {
		line, _ := strconv.Atoi(match[1])
		invalid[line-1] = true
	}
	lines := slices.Collect(strings.Lines(output.String()))
	if len(lines)+len(invalid) != len(words) {
		log.Fatalf("%d answers and %d refusals for %d words: %v", len(lines), len(invalid), len(words), runErr)
	}
	for i := range words {
		if invalid[i] {
			answers = append(answers, "invalid")
			continue
		}
		answers = append(answers, strings.Join(strings.Fields(lines[0]), " "))
		lines = lines[1:]
	}
	return answers
}

// record writes a compressed table of the words and their disassembly.
func record(name string, words []uint32, size int) {
	var packed bytes.Buffer
	table, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	for i, answer := range disassemble(words, size) {
		fmt.Fprintf(table, "%0*x\t%s\n", 2*size, words[i], answer)
	}
	table.Close()
	if err := os.WriteFile(name, packed.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}
