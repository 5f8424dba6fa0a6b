package view

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
)

// maxOutputMiB limits what one template may write.
const maxOutputMiB = 64

var errTooLarge = fmt.Errorf("it writes more than the limit of %d MiB", maxOutputMiB)

// A jsonObject is an object as encoding/json decodes it.
type jsonObject = map[string]any

// Templates runs an author's templates over a view.
type Templates struct {
	data  jsonObject
	funcs template.FuncMap
}

// NewTemplates prepares a view for templates.
func NewTemplates(p *Package) (*Templates, error) {
	data, err := decodedJSON(p)
	if err != nil {
		return nil, err
	}
	return &Templates{data: data, funcs: templateFuncs(data)}, nil
}

// decodedJSON encodes a view as JSON and decodes it again, so that templates see just the names and values of the dump.
func decodedJSON(p *Package) (data jsonObject, err error) {
	encoded, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	err = decoder.Decode(&data)
	if err != nil {
		return nil, err
	}
	convertNumbers(data)
	return data, nil
}

// convertNumbers replaces each json.Number in decoded JSON by a Go number, in place, and returns the result.
func convertNumbers(v any) any {
	switch v := v.(type) {
	case jsonObject:
		for key, item := range v {
			v[key] = convertNumbers(item)
		}
	case []any:
		for i, item := range v {
			v[i] = convertNumbers(item)
		}
	case json.Number:
		return goNumber(v)
	}
	return v
}

// goNumber returns an integer if it can, so that no digit is lost and a template can compare it with an integer.
func goNumber(number json.Number) any {
	if signed, err := number.Int64(); err == nil {
		return signed
	}
	if unsigned, err := strconv.ParseUint(string(number), 10, 64); err == nil {
		return unsigned
	}
	float, _ := number.Float64()
	return float
}

// templateFuncs returns the functions that docs/dump.md lists. It also replaces the built-in printf and js,
// whose output would depend on the version of Unicode in the Go that built rulec.
func templateFuncs(data jsonObject) template.FuncMap {
	definitions := data["definitions"].([]any)
	var tables []any
	for _, definition := range definitions {
		tables = append(tables, definition.(jsonObject)["tables"].([]any)...)
	}
	return template.FuncMap{
		"definition": findByName("definition", definitions),
		"table":      findByName("table", tables),
		"upper":      chars.ToUpper,
		"lower":      chars.ToLower,
		"join":       joinItems,
		"quote":      chars.Quote,
		"json":       jsonText,
		"markdown":   Text,
		"printf":     chars.Sprintf,
		"js":         chars.JSEscape,
	}
}

// findByName returns a template function that finds one of some objects by its name. Its error calls them what.
func findByName(what string, objects []any) func(name string) (any, error) {
	return func(name string) (any, error) {
		for _, object := range objects {
			if object.(jsonObject)["name"] == name {
				return object, nil
			}
		}
		return nil, fmt.Errorf("there is no %s %q", what, name)
	}
}

func joinItems(separator string, items []any) string {
	return strings.Join(each(items, func(item any) string { return fmt.Sprint(item) }), separator)
}

func jsonText(v any) (string, error) {
	text, err := json.Marshal(v)
	return string(text), err
}

// A boundedBuffer is a writer that fails with errTooLarge, where a runaway template would fill the memory.
type boundedBuffer struct{ text []byte }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if len(b.text)+len(p) > maxOutputMiB<<20 {
		return 0, errTooLarge
	}
	b.text = append(b.text, p...)
	return len(p), nil
}

// Run returns what the template in a file writes. If that fails, it reports the error and returns false.
// The notice is the line that marks a file as generated, which the template can place with {{notice}}.
func (t *Templates) Run(file *diag.File, notice string, errs *diag.List) (string, bool) {
	tmpl := template.New("t").Option("missingkey=error")
	tmpl.Funcs(t.funcs)
	tmpl.Funcs(template.FuncMap{"notice": func() string { return notice }})
	_, err := tmpl.Parse(file.Text)
	var out boundedBuffer
	if err == nil {
		err = tmpl.Execute(&out, t.data)
	}
	if err != nil {
		reportTemplateError(err, file, errs)
		return "", false
	}
	return string(out.text), true
}

// templateError matches an error of package template, such as `template: t:3:14: executing "t" at <.x>: ...`.
// Its groups are the line, the column if there is one, and the message.
var templateError = regexp.MustCompile(`(?s)^template: t:(\d+):(?:(\d+):)? (?:executing "\w*" )?(.*)`)

// reportTemplateError reports an error at the place that its text names. Package template gives that in no other form.
func reportTemplateError(err error, file *diag.File, errs *diag.List) {
	offset := 0
	message := err.Error()
	fix := "correct the template; `rulec dump` shows what it sees"
	if groups := templateError.FindStringSubmatch(message); groups != nil {
		line, _ := strconv.Atoi(groups[1])
		column, _ := strconv.Atoi(groups[2]) // in bytes, from 0
		offset = lineOffset(file.Text, line) + column
		message = groups[3]
	} else if errors.Is(err, errTooLarge) {
		fix = "write less, or split it"
	}
	errs.Errorf(file.At(offset), "in this template: %.300s", message).Fix("%s", fix)
}

// lineOffset returns the offset at which a line of a text starts. The first line is 1.
func lineOffset(text string, line int) (offset int) {
	for _, earlier := range strings.SplitAfter(text, "\n")[:line-1] {
		offset += len(earlier)
	}
	return offset
}
