package harness

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A harnessReader reads the values of one line.
type harnessReader struct {
	*HarnessSuite
	t         testing.TB
	rest      string
	dialect   reflect.Value
	called    []string        // the lazy inputs, as they were called
	falseLazy []reflect.Value // those that answer false
}

func (r *harnessReader) token() string {
	n := strings.IndexAny(r.rest, " []{}")
	switch quoted, err := strconv.QuotedPrefix(r.rest); {
	case err == nil:
		n = len(quoted)
	case n == 0:
		n = 1
	case n < 0:
		n = len(r.rest)
	}
	token := r.rest[:n]
	r.rest = strings.TrimPrefix(r.rest[n:], " ")
	return token
}

func (r *harnessReader) value(t reflect.Type) reflect.Value {
	v, token := reflect.New(t).Elem(), r.token()
	var err error
	switch {
	case token[0] == '$':
		v.Set(reflect.ValueOf(r.Constants[token]))
	case token[0] == '"':
		text, _ := strconv.Unquote(token)
		err = r.setText(v, text)
	case token == "[":
		for !strings.HasPrefix(r.rest, "]") {
			v.Set(reflect.Append(v, r.value(t.Elem())))
		}
		r.token()
	case token == "{":
		r.setFields(v)
	case v.CanInt():
		var n int64
		n, err = strconv.ParseInt(token, 10, 64)
		v.SetInt(n)
	case v.CanUint():
		var n uint64
		n, err = strconv.ParseUint(token, 10, 64)
		v.SetUint(n)
	default:
		v.SetBool(token == "true")
	}
	if err != nil {
		r.t.Fatalf("reading %s as %v: %v", token, t, err)
	}
	return v
}

func (r *harnessReader) setText(v reflect.Value, text string) error {
	if v.Kind() != reflect.Struct {
		v.Set(reflect.ValueOf(text).Convert(v.Type()))
		return nil
	}
	for _, parser := range r.Parsers {
		if parse := reflect.ValueOf(parser); parse.Type().Out(0) == v.Type() {
			results := parse.Call([]reflect.Value{r.dialect, reflect.ValueOf(text)}[2-parse.Type().NumIn():])
			v.Set(results[0])
			err, _ := results[1].Interface().(error)
			return err
		}
	}
	return v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
}

func (r *harnessReader) setFields(v reflect.Value) {
	answers := map[string]bool{}
	for name := r.token(); name != "}"; name = r.token() {
		if field := v.FieldByName(name); field.Kind() == reflect.Func {
			answers[name] = r.token() == "true"
		} else {
			field.Set(r.value(field.Type()))
		}
	}
	for i := range v.NumField() {
		if field, name := v.Field(i), v.Type().Field(i).Name; field.Kind() == reflect.Func {
			field.Set(reflect.ValueOf(func() bool {
				r.called = append(r.called, name)
				return answers[name]
			}))
			if !answers[name] {
				r.falseLazy = append(r.falseLazy, field)
			}
		}
	}
}

// harnessQuote quotes text as the raw string that holds the cases can have it.
func harnessQuote(text string) string {
	return strings.ReplaceAll(strconv.QuoteToASCII(text), "`", `\x60`)
}

func (r *harnessReader) showAll(values []reflect.Value) string {
	var shown []string
	for _, v := range values {
		shown = append(shown, r.show(v))
	}
	return strings.Join(shown, " ")
}

func (r *harnessReader) show(v reflect.Value) string {
	switch kind := v.Kind(); {
	case (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil():
		return "nil"
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case kind == reflect.String || kind == reflect.Slice && v.Type().Elem() == reflect.TypeFor[byte]():
		return harnessQuote(v.Convert(reflect.TypeFor[string]()).String())
	case kind == reflect.Slice:
		var items []reflect.Value
		for _, item := range v.Seq2() {
			items = append(items, item)
		}
		return "[" + r.showAll(items) + "]"
	case kind == reflect.Func:
		for range v.Seq() {
			break // an iterator that goes on after this panics
		}
		return "[" + r.showAll(slices.Collect(v.Seq())) + "]"
	}
	switch value := v.Interface().(type) {
	case error, fmt.Stringer:
		return harnessQuote(fmt.Sprint(value))
	case bool, float64:
		return fmt.Sprint(value)
	}
	if v.Kind() == reflect.Pointer {
		return "dialect"
	}
	var fields []string
	for i := range v.NumField() {
		if field := v.Type().Field(i); field.IsExported() && !v.Field(i).IsZero() {
			fields = append(fields, field.Name+" "+r.show(v.Field(i)))
		}
	}
	return "{" + strings.Join(fields, " ") + "}"
}
