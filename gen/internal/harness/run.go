package harness

import (
	"iter"
	"path"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

// A HarnessSuite runs cases, which are lines of text:
//
//	in "profile" {Option true}    the dialects of the lines below
//	arguments = results | ...     a call of each function of the check, with what it returns
//
// Rows and flags are numbers, [a b] is a list, {Field v} is a struct without its
// zero fields, and $Name is a constant of the host program.
type HarnessSuite struct {
	NewDialect, Profile any            // the generated functions, if there are options
	Parsers             []any          // the functions that make arguments of text
	Constants           map[string]any // by name
}

// lines yields each case with the dialects that it holds in.
func (s *HarnessSuite) lines(t testing.TB, cases string) iter.Seq2[[]harnessDialect, string] {
	return func(yield func([]harnessDialect, string) bool) {
		dialects := []harnessDialect{{}}
		for line := range strings.Lines(cases) {
			line = strings.TrimSpace(line)
			if list, isHeader := strings.CutPrefix(line, "in "); isHeader {
				dialects = s.dialects(t, list)
			} else if line != "" && !yield(dialects, line) {
				return
			}
		}
	}
}

type harnessDialect struct {
	name  string
	value reflect.Value
}

func (s *HarnessSuite) dialects(t testing.TB, list string) (dialects []harnessDialect) {
	newDialect := reflect.ValueOf(s.NewDialect)
	for r := (harnessReader{HarnessSuite: s, t: t, rest: list}); r.rest != ""; {
		var options reflect.Value
		before := r.rest
		if r.rest[0] == '"' {
			options = reflect.ValueOf(s.Profile).Call([]reflect.Value{r.value(reflect.TypeFor[string]())})[0]
		} else {
			options = r.value(newDialect.Type().In(0))
		}
		name := strings.TrimSpace(strings.TrimSuffix(before, r.rest))
		results := newDialect.Call([]reflect.Value{options})
		if !results[1].IsNil() {
			t.Fatalf("NewDialect(%s): %v", name, results[1])
		}
		dialects = append(dialects, harnessDialect{name, results[0]})
	}
	return dialects
}

// Check calls each function on each case.
func (s *HarnessSuite) Check(t *testing.T, funcs []any, cases string) {
	t.Helper()
	const maxFailures = 20
	failures := 0
	for dialects, line := range s.lines(t, cases) {
		for _, dialect := range dialects {
			var got []string
			var args, want string
			for _, f := range funcs {
				r := harnessReader{HarnessSuite: s, t: t, rest: line, dialect: dialect.value}
				got = append(got, r.call(reflect.ValueOf(f)))
				args, want = strings.TrimSuffix(line, r.rest), strings.TrimPrefix(r.rest, "= ")
			}
			if constant, ok := s.Constants[want]; ok {
				want = new(harnessReader).show(reflect.ValueOf(constant))
			}
			if all := strings.Join(got, " | "); all != want {
				t.Errorf("%s of %s\n  in %s\n got %s\nwant %s", harnessNames(funcs), args, dialect.name, all, want)
				if failures++; failures == maxFailures {
					t.FailNow()
				}
			}
		}
	}
}

// Equal holds values, such as constants, against their text.
func (s *HarnessSuite) Equal(t *testing.T, values []any, want string) {
	t.Helper()
	r := harnessReader{rest: want}
	for _, value := range values {
		if got, want := r.show(reflect.ValueOf(value)), r.token(); got != want {
			t.Errorf("%T %[1]v is %s, want %s", value, got, want)
		}
	}
}

func harnessNames(funcs []any) string {
	var names []string
	for _, f := range funcs {
		names = append(names, path.Base(runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name()))
	}
	return strings.Join(names, " | ")
}

// call reads arguments, calls f and returns its results, then the lazy inputs that it called.
func (r *harnessReader) call(f reflect.Value) (results string) {
	var args, stored []reflect.Value
	for i := range f.Type().NumIn() {
		switch t := f.Type().In(i); {
		case r.dialect.IsValid() && t == r.dialect.Type():
			args = append(args, r.dialect)
		case t.Kind() == reflect.Pointer: // the receiver of UnmarshalText
			args = append(args, reflect.New(t.Elem()))
			stored = append(stored, args[i].Elem())
		default:
			args = append(args, r.value(t))
		}
	}
	defer func() {
		if recover() != nil {
			results = "panic"
		}
	}()
	results = r.showAll(append(stored, f.Call(args)...))
	if len(r.falseLazy) > 0 {
		called := r.called
		for _, input := range r.falseLazy {
			input.SetZero()
		}
		if withNil := r.showAll(f.Call(args)); withNil != results {
			results += " but with nil for false " + withNil
		}
		r.called = called
	}
	return strings.Join(append([]string{results}, r.called...), " ?")
}
