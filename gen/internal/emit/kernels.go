package emit

import (
	"fmt"
	"io/fs"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

var (
	preamble   = regexp.MustCompile(`^package \w+\n(\nimport (\([^)]*\)|".*")\n)?`)
	sharedName = regexp.MustCompile(`\b([lL]oad|[lL]azy|[hH]ash|[mM]atrix|[hH]arness)([A-Z0-9]\w*)`)
	variantAPI = regexp.MustCompile(`\bVariant(Selector|Context|Choice|Error)\b`)
	variantOwn = regexp.MustCompile(`\b[vV]ariant([A-Z])`)
)

// source returns the declarations of the files that match a pattern.
func source(files fs.FS, pattern string) (all string) {
	names, _ := fs.Glob(files, pattern)
	for _, name := range names {
		text, _ := fs.ReadFile(files, name)
		all += preamble.ReplaceAllString(strings.ReplaceAll(string(text), "\r\n", "\n"), "")
	}
	return qualify(all)
}

// private renames the declarations of a shared kernel.
func private(source string) string {
	return sharedName.ReplaceAllStringFunc(source, func(name string) string { return "rulec" + strings.ToUpper(name[:1]) + name[1:] })
}

var (
	declarationStart = regexp.MustCompile(`\n\n(//|func|type|var|const)`)
	declaredName     = regexp.MustCompile(`(?m)^(?:func \(\w+ \*?|func |type |var |const |\t)(rulec\w+|Rank|Unranked|Err\w+)\b`)
)

// A declaration is one of a shared kernel. A method goes by the name of its type.
type declaration struct {
	text  string
	names []string
}

var sharedKernels = sync.OnceValue(func() (all []declaration) {
	text := private(source(kernel.Source, "[hlm]*.go"))
	for _, text := range strings.Split(declarationStart.ReplaceAllString(text, "\f$1"), "\f") {
		d := declaration{text: "\n" + text + "\n"}
		for _, match := range declaredName.FindAllStringSubmatch(text, -1) {
			d.names = append(d.names, match[1])
		}
		all = append(all, d)
	}
	return all
})

// copyKernels writes those declarations of the shared kernels that the package uses.
func (f *file) copyKernels() {
	var code []string
	for _, other := range f.files {
		code = append(code, other.body.String())
	}
	used := make([]bool, len(sharedKernels()))
	for i := 0; i < len(code); i++ {
		for j, d := range sharedKernels() {
			// A public name could be the author's own, unless a kernel uses it.
			if !used[j] && slices.ContainsFunc(d.names, func(name string) bool {
				return (i >= len(f.files) || strings.HasPrefix(name, "rulec")) && strings.Contains(code[i], name)
			}) {
				used[j], code = true, append(code, d.text)
			}
		}
	}
	for j, d := range sharedKernels() {
		if used[j] {
			f.body.WriteString(d.text)
		}
	}
}

func (f *file) matrixCall(m model.MatrixCall) string {
	if f.data[m.Cells] == "" {
		f.data[m.Cells] = f.helper(strings.TrimSuffix(m.Cells.Name, "Cells") + "Shape")
		f.printf("\nvar %s = %s\n", f.data[m.Cells], structLiteral(reflect.ValueOf(m.Shape), true, private))
	}
	return expand(string(m.Op), with{"Shape": f.data[m.Cells], "Cells": f.slice(m.Cells)})
}

func (f *file) variantCall(v model.VariantCall) string {
	if f.data[v.Gates] == "" {
		// Each system has a copy of the kernel to itself, so that its selectors have a type of their own.
		rename := func(source string) string {
			return variantOwn.ReplaceAllString(variantAPI.ReplaceAllString(source, v.Prefix+"$1"), "rulecFor"+v.Prefix+"${1}")
		}
		f.data[v.Gates] = f.helper(v.Prefix + "System")
		literal := structLiteral(reflect.ValueOf(v.System), true, rename)
		f.printf("\nvar %s = %s\n%s", f.data[v.Gates], literal, rename(source(kernel.Source, "variant*.go")))
	}
	return expand(string(v.Op), with{"System": f.data[v.Gates], "Gates": f.slice(v.Gates)})
}

// structLiteral writes the data of a kernel without its zero fields, given how to rename the kernel's types.
func structLiteral(v reflect.Value, withType bool, rename func(string) string) string {
	var items []string
	name := rename(v.Type().Name())
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if !v.Field(i).IsZero() {
				items = append(items, v.Type().Field(i).Name+": "+structLiteral(v.Field(i), true, rename))
			}
		}
	case reflect.Slice:
		name = "[]" + rename(v.Type().Elem().Name())
		for _, item := range v.Seq2() {
			items = append(items, structLiteral(item, false, rename))
		}
	case reflect.String:
		return fmt.Sprintf("%q", v)
	default:
		return fmt.Sprint(v)
	}
	if !withType {
		name = ""
	}
	if line := strings.Join(items, ", "); len(line) < 100 && !strings.Contains(line, "\n") {
		return name + "{" + line + "}"
	}
	return name + "{\n" + strings.Join(items, ",\n") + ",\n}"
}
