package eval

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// This file writes calls and their results as `rulec query` takes and prints them.

// Command returns the shell command that explains a call, such as
//
//	rulec query lex LookupOp '<=>' --explain --set Modern=true
func Command(pkg *model.Package, call model.Call) string {
	args := []string{filepath.ToSlash(pkg.Dir), call.Func.CallName()}
	for i, arg := range call.Args {
		if radix := call.Func.Params[i].Type.Radix; radix != "" {
			args = append(args, radix.Show(arg))
		} else {
			args = append(args, argumentText(arg))
		}
	}
	flags := []string{"--explain"}
	for _, setting := range call.Options.Settings() {
		flags = append(flags, "--set", setting.Field.Name+"="+argumentText(setting.Value))
	}

	words := slices.Concat(args, flags)
	looksLikeFlag := func(arg string) bool { return strings.HasPrefix(arg, "-") }
	if slices.ContainsFunc(args, looksLikeFlag) {
		words = slices.Concat(flags, []string{"--"}, args)
	}
	for i, word := range words {
		words[i] = diag.ShellWord(word)
	}
	return "rulec query " + strings.Join(words, " ")
}

// argumentText writes a value as a query takes it. A text or a row goes without quotes, unless it needs escapes.
func argumentText(v model.Value) string {
	plain := model.Plain(v)
	if v.String() == `"`+plain+`"` {
		return plain
	}
	if record, ok := v.(model.Record); ok {
		return quoteHugeIntegers(record).String()
	}
	return v.String()
}

// quoteHugeIntegers returns a copy of a record in which each integer that is too large for TOML is a string.
func quoteHugeIntegers(record model.Record) model.Record {
	record.Values = slices.Clone(record.Values)
	for i, value := range record.Values {
		if n, ok := value.(model.Int); ok && !model.Int64Type.Holds(n) {
			record.Values[i] = model.String(n.String())
		}
	}
	return record
}

// Results writes the results of a call on one line. If the function has returned an error, it writes only that.
func Results(f *model.Func, results []model.Value) string {
	var parts []string
	for i, result := range results {
		if f.Results[i] != model.ErrorType {
			parts = append(parts, f.Results[i].Radix.Show(result))
		} else if result != nil {
			return "error: " + model.Plain(result)
		}
	}
	if len(parts) == 0 {
		return "no error" // the function returns nothing else
	}
	return strings.Join(parts, ", ")
}
