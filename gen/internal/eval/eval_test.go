package eval_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/lower"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

const rules = `
[options]
Modern = "bool"
Strict = { type = "bool", requires = "Modern" }

[table.Op]
prefix = true
[table.Op.rows]
"<"   = { go = "Less" }
"<="  = { go = "AtMost" }
"<=>" = { go = "Compare", when = "Modern" }

[flags.CPU.members]
sse  = {}
avx  = { implies = ["sse"] }
avx2 = { implies = ["avx"] }

[rules.Size]
inputs = { n = "int", slow = { type = "bool", lazy = true }, slower = { type = "bool", lazy = true } }
cases.small  = { when = "n < 10" }
cases.medium = { when = "n < 100 && slower" }
cases.large  = { when = "slow || slower" }
default = {}

[encoding.Inst]
width    = 8
operands = { imm = "int8" }
rows.jump = { bits = "1111 imm[4:1]" }
rows.halt = { bits = "1111 0000" }
`

// modelOf lowers a rule package of one file, in the directory "p".
func modelOf(t *testing.T, rules string) *model.Package {
	t.Helper()
	var errs diag.List
	files := fstest.MapFS{"p/rulec.toml": {Data: []byte(rules)}}
	source := spec.Read(load.OpenFS(files, "p"), &errs)
	if source == nil {
		t.Fatal(errs.Sorted()[0].Message)
	}
	pkg := lower.Package(source, "/p", load.Host{}, &errs)
	if errs.ErrorCount() > 0 {
		t.Fatal(errs.Sorted()[0].Message)
	}
	return pkg
}

// callOf reads a query such as "LookupOp <=> Modern=true", in which the words that end in "=true" set options.
func callOf(t *testing.T, pkg *model.Package, line string) model.Call {
	t.Helper()
	words := strings.Fields(line)
	query := lower.Query{Call: words[0]}
	for _, word := range words[1:] {
		if strings.HasSuffix(word, "=true") {
			query.Set = append(query.Set, word)
		} else {
			query.Args = append(query.Args, word)
		}
	}
	var errs diag.List
	const explain = true
	call, ok := query.Read(pkg, explain, &errs)
	if !ok {
		t.Fatalf("%s: %s", line, errs.Sorted()[0].Message)
	}
	return call
}

func dialectOf(t *testing.T, pkg *model.Package, call model.Call) *eval.Dialect {
	t.Helper()
	d, err := eval.New(pkg, call.Options)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestResults(t *testing.T) {
	pkg := modelOf(t, rules)
	for line, want := range map[string]string{
		"LookupOp <=> Modern=true":    `"<=>", true`,
		"LookupOp <=>":                `0, false`,
		"LookupOpAt a<=b 1 3":         `"<=", true`,
		"MatchOp a<=>b 1":             `"<=", 3, true`,
		"MatchOp a<=>b 1 Modern=true": `"<=>", 4, true`,
		"CPU.Enable [] avx2":          `["sse", "avx", "avx2"]`,
		"CPU.Apply [] +avx2,-avx":     `["sse"]`,
		"CPU.Apply [] avx":            `error: the change of CPU "avx" needs + or - in front`,
		"Size {n=5}":                  `{ case = "small" }`,
		"Size {n=500}":                `{}`,
		"DecodeInst 0xff":             `"jump", { imm = -2 }, true`,
		"DecodeInst 0xf0":             `"halt", {}, true`,
		"EncodeInst jump {imm=6}":     `0xf3`,
		"EncodeInst jump {imm=3}":     `error: jump: operand imm = 3 is misaligned: it must be a multiple of 2`,
	} {
		call := callOf(t, pkg, line)
		results, err := eval.Run(pkg, call)
		if err != nil {
			t.Errorf("%s: %v", line, err)
		} else if got := eval.Results(call.Func, results); got != want {
			t.Errorf("%s gives %s, want %s", line, got, want)
		}
	}
}

func TestCallsThatCannotBeMade(t *testing.T) {
	pkg := modelOf(t, rules)
	for line, want := range map[string]string{
		"LookupOp < Strict=true": "option Strict requires Modern",
		"LookupOpAt abc 2 4":     "[2:4] is outside a text of 3 bytes",
		"MatchOp abc -1":         "-1 is outside a text of 3 bytes",
	} {
		_, err := eval.Run(pkg, callOf(t, pkg, line))
		if err == nil || err.Error() != want {
			t.Errorf("%s gives the error %v, want %s", line, err, want)
		}
	}
}

func TestLazyInputsAreCalledOnceAndInOrder(t *testing.T) {
	pkg := modelOf(t, rules)
	for line, want := range map[string][]string{
		"Size {n=5}":              nil,
		"Size {n=50,slower=true}": {"slower"},
		"Size {n=50}":             {"slower", "slow"},
		"Size {n=500}":            {"slow", "slower"},
		"Size {n=500,slow=true}":  {"slow"},
	} {
		call := callOf(t, pkg, line)
		d := dialectOf(t, pkg, call)
		var got []string
		d.OnLazy = func(v *model.Var) { got = append(got, v.Name) }
		if _, err := d.Call(call.Func, call.Args); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s calls %v, want %v", line, got, want)
		}
	}
}

func TestExplanations(t *testing.T) {
	pkg := modelOf(t, rules)
	for line, wantStep := range map[string]string{
		"LookupOp <=>":        "so the Op is none, as `Modern` is false",
		"Size {n=500}":        "case \"medium\" fails, as `n < 100` is false",
		"CPU.Enable [] avx2":  `"sse" is enabled, as "avx" implies it`,
		"CPU.Disable avx sse": `"avx" is disabled, as it implies "sse"`,
		"DecodeInst 0xf0":     `"jump" matches too, but "halt" lies inside it`,
		"DecodeInst 0x71":     `the nearest is "jump", which differs in 1 of them`,
	} {
		call := callOf(t, pkg, line)
		var steps []string
		for _, step := range dialectOf(t, pkg, call).Explain(call.Func, call.Args) {
			steps = append(steps, step.Text)
		}
		if !slices.Contains(steps, wantStep) {
			t.Errorf("the explanation of %s lacks %s:\n%s", line, wantStep, strings.Join(steps, "\n"))
		}
	}
}

func TestCommands(t *testing.T) {
	pkg := modelOf(t, rules)
	for line, want := range map[string]string{
		"LookupOp <=> Modern=true": `rulec query p LookupOp '<=>' --explain --set Modern=true`,
		"LookupOp -x":              `rulec query --explain -- p LookupOp -x`,
		"DecodeInst 240":           `rulec query p DecodeInst 0xf0 --explain`,
	} {
		if got := eval.Command(pkg, callOf(t, pkg, line)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
