//go:build thorough

package property

import (
	"context"
	"fmt"
	"go/scanner"
	"go/token"
	"math/big"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rulec/rulec/tests/kit"
)

var opposites = map[token.Token]string{
	token.EQL: "!=", token.NEQ: "==", token.LSS: "<=", token.LEQ: "<", token.GTR: ">=", token.GEQ: ">", token.LAND: "||", token.LOR: "&&", token.NOT: "",
	token.ADD: "-", token.SUB: "+", token.MUL: "+", token.QUO: "*", token.OR: "&", token.AND: "|", token.XOR: "|", token.SHL: ">>", token.SHR: "<<",
	token.OR_ASSIGN: "&=", token.AND_NOT_ASSIGN: "|=", token.AND_NOT: "&", token.INC: "--", token.DEC: "++",
}

type mutant struct{ source, where string }

// mutants alters each number, string, truth value, named row and operator of a file in turn.
func mutants(source string) (all []mutant) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", 1, len(source))
	s.Init(file, []byte(source), nil, 0)
	row := regexp.MustCompile(`^(Op|Keyword|Side|Qual)[A-Z]`)
	others := map[string]string{"true": "false", "false": "true"}
	for _, match := range regexp.MustCompile(`(?s)const \(\n\t(\w+) .*?\n\)`).FindAllStringSubmatch(source, -1) {
		for _, name := range regexp.MustCompile(`\n\t(\w+)`).FindAllStringSubmatch(match[0], -1) {
			if row.MatchString(name[1]) {
				others[name[1]] = "(" + name[1] + " + 1)"
			}
		}
	}
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		changed, ok := opposites[tok]
		switch tok {
		case token.INT:
			n, _ := new(big.Int).SetString(text, 0)
			changed, ok = n.Sub(n, big.NewInt(int64(2*n.Sign()-1))).String(), true // one less, or 1 for 0
		case token.STRING:
			value, _ := strconv.Unquote(text)
			changed, ok = strconv.Quote("?"+value), true
		case token.IDENT:
			changed, ok = others[text]
		default:
			text = tok.String()
		}
		if at := file.Offset(pos); ok {
			line := strings.Split(source, "\n")[file.Line(pos)-1]
			all = append(all, mutant{source[:at] + changed + source[at+len(text):], fmt.Sprintf("%s -> %s in %.100s", text, changed, strings.TrimSpace(line))})
		}
	}
	return all
}

// Each mutant that compiles becomes a package of one program, with the generated tests and with a function that
// sums up its behaviour on far more inputs than they try. A mutant that survives the tests must have the original's sum.
func TestMutation(t *testing.T) {
	m := kit.NewModule(t)
	m.Write("p/rulec.toml", kit.Read(t, "testdata/mutation.toml"))
	m.Generate()
	source, tests := m.Read("p/rulec_gen.go"), m.Read("p/rulec_gen_test.go")
	all := slices.DeleteFunc(append([]mutant{{source, "the original"}}, mutants(source)...), func(mu mutant) bool { return typeCheck(mu.source) != nil })

	var imports, programs, list strings.Builder
	for _, name := range regexp.MustCompile(`func (Test\w+)`).FindAllStringSubmatch(tests, -1) {
		fmt.Fprintf(&list, "{Name: %q, F: %[1]s}, ", name[1])
	}
	for i, mu := range all {
		m.Write(fmt.Sprintf("m%d/code.go", i), mu.source)
		m.Write(fmt.Sprintf("m%d/tests.go", i), tests+"\nvar Tests = []testing.InternalTest{"+list.String()+"}\n")
		m.Write(fmt.Sprintf("m%d/behaviour.go", i), kit.Read(t, "testdata/behaviour.go.txt"))
		fmt.Fprintf(&imports, "m%d \"example/m%[1]d\"\n", i)
		fmt.Fprintf(&programs, "\"%d\": {m%[1]d.Tests, m%[1]d.Behaviour},\n", i)
	}
	m.Write("main.go", `package main
		import ("os"; "testing"; `+imports.String()+`)
		var programs = map[string]struct{ tests []testing.InternalTest; behaviour func() uint64 }{`+programs.String()+`}
		func main() {
			if p := programs[os.Args[1]]; len(os.Args) > 2 {
				println(p.behaviour())
			} else {
				testing.Main(func(string, string) (bool, error) { return true, nil }, p.tests, nil, nil)
			}
		}`)
	m.Run("go", "build", "-gcflags=example/...=-N -l", "-o", "mutants", ".")
	run := func(args ...string) (string, error) {
		limit, cancel := context.WithTimeout(t.Context(), 20*time.Second) // a mutant may loop for ever
		defer cancel()
		out, err := exec.CommandContext(limit, m.Path("mutants"), args...).CombinedOutput()
		return string(out), err
	}
	original, err := run("0", "behaviour")
	if out, failed := run("0"); err != nil || failed != nil {
		t.Fatal(original, out)
	}
	survivors := 0
	for i := 1; i < len(all); i++ {
		if _, err := run(strconv.Itoa(i)); err != nil {
			continue
		}
		survivors++
		if behaviour, _ := run(strconv.Itoa(i), "behaviour"); behaviour != original {
			t.Errorf("the tests miss %s", all[i].where)
		} else {
			t.Logf("changes nothing: %s", all[i].where)
		}
	}
	caught := 100 - 100*float64(survivors)/float64(len(all)-1)
	if t.Logf("the tests catch %.1f%% of %d mutants", caught, len(all)-1); caught < 95 {
		t.Error("that is less than 95%")
	}
}
