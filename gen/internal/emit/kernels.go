package emit

import (
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

var (
	preamble   = regexp.MustCompile(`^package \w+\n(\nimport (\([^)]*\)|".*")\n)?`)
	sharedName = regexp.MustCompile(`\b([lL]oad|[hH]ash|[mM]atrix|[hH]arness)([A-Z0-9]\w*)`)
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

func (f *file) copyKernels() {
	for _, name := range slices.Sorted(maps.Keys(f.kernels)) {
		if strings.HasSuffix(name, ".go") {
			f.body.WriteString(private(source(kernel.Source, name)))
		} else {
			f.printf("\n%s\n", expand(name, with{}))
		}
	}
}

func (f *file) matrixCall(m model.MatrixCall) string {
	if f.kernels["matrix.go"] = true; f.data[m.Cells] == "" {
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
