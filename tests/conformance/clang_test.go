package conformance

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rulec/rulec/generated/clang"
	"github.com/rulec/rulec/tests/kit"
)

// A pointerToRow is a pointer to a value of a generated enum.
type pointerToRow[T any] interface {
	*T
	encoding.TextUnmarshaler
}

// row returns the row of a generated enum that has the given key.
func row[T any, P pointerToRow[T]](t testing.TB, key string) (value T) {
	t.Helper()
	kit.Must(t, P(&value).UnmarshalText([]byte(key)))
	return value
}

// optionField returns the field of the options that has the given name.
func optionField(options *clang.Options, name string) reflect.Value {
	return reflect.ValueOf(options).Elem().FieldByName(name)
}

// clangOptions returns the options of each mode in which Clang was recorded, by the name of the mode.
func clangOptions(t testing.TB) map[string]clang.Options {
	modes := map[string]clang.Options{}
	for _, mode := range kit.Table(t, "clang/mode_options.tsv") {
		var options clang.Options
		for name, text := range mode {
			if name != "mode" {
				_, err := fmt.Sscan(text, optionField(&options, name).Addr().Interface())
				kit.Must(t, err)
			}
		}
		modes[mode["mode"]] = options
	}
	return modes
}

// clangDialects returns the dialect of each recorded mode.
func clangDialects(t testing.TB) map[string]*clang.Dialect {
	dialects := map[string]*clang.Dialect{}
	for mode, options := range clangOptions(t) {
		var err error
		dialects[mode], err = clang.NewDialect(options)
		kit.Must(t, err)
	}
	return dialects
}

// Each profile must have exactly the options that Clang has in the mode of that name.
func TestProfilesAreRecordedModes(t *testing.T) {
	modes := clangOptions(t)
	const profiles = "c89 c99 c11 c17 c23 gnu17 cxx98 cxx11 cxx14 cxx17 cxx20 cxx23 gnuxx17 objc opencl20 cuda hip msvc"
	renamed := map[string]string{"cuda": "cuda-host", "hip": "hip-host", "msvc": "msvc1933-cxx20"}
	for name := range strings.FieldsSeq(profiles) {
		mode := cmp.Or(renamed[name], name)
		if got, ok := clang.Profile(name); !ok || got != modes[mode] {
			t.Errorf("the profile %s is not the mode %s", name, mode)
		}
	}
}

// Each case takes a recorded mode, and turns off an option that Clang never leaves off in it.
func TestImpossibleModesAreRefused(t *testing.T) {
	modes := clangOptions(t)
	for mode, implied := range map[string][]string{
		"hip-host":        {"CUDA"},
		"opencl20":        {"C99"},
		"openclcxx2021":   {"OpenCL", "CPlusPlus14"},
		"objc-darwin-arc": {"ObjC"},
		"msvc1933-c17":    {"MicrosoftExt"},
		"cxx17":           {"RTTI"},
	} {
		for _, name := range implied {
			options := modes[mode]
			optionField(&options, name).SetBool(false)
			if _, err := clang.NewDialect(options); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%s without %s: got the error %v", mode, name, err)
			}
		}
	}
	for _, options := range []clang.Options{{CUDA: true}, {HLSL: true}} {
		if _, err := clang.NewDialect(options); err == nil || !strings.Contains(err.Error(), "requires CPlusPlus") {
			t.Errorf("a dialect of C++ without CPlusPlus: got the error %v", err)
		}
	}
}

// Setting CUDAIsDevice alone is enough to get the keywords and attributes of CUDA.
func TestTheDeviceSideIsCUDA(t *testing.T) {
	d, err := clang.NewDialect(clang.Options{CUDAIsDevice: true})
	kit.Must(t, err)
	if _, lexed := d.LookupKeyword("__noinline__"); !lexed || !d.AttrInLanguage(clang.AttrCUDAGlobal) {
		t.Error("the device side lacks the keyword or the attributes of CUDA")
	}
}

// The recording has a line for each word and a column for each mode. A cell holds the word's status and,
// unless that is "disabled", a colon and the token that Clang makes of it.
func TestKeywords(t *testing.T) {
	dialects := clangDialects(t)
	words := kit.Table(t, "clang/keywords.tsv")
	const everyBit = clang.KeywordFlags(1<<32 - 1)
	flags := slices.Collect(everyBit.Members())
	if len(words) != 424 || len(flags) != 30 {
		t.Errorf("%d words and %d flags, want 424 and 30", len(words), len(flags))
	}
	for _, cells := range words {
		word := cells["spelling"]
		delete(cells, "spelling")
		for mode, want := range cells {
			_, status := dialects[mode].ClassifyKeyword(word)
			// With enough text after the word, the At form takes its fast path.
			token, lexed := dialects[mode].LookupKeywordAt(word+"( /* room to read */ )", 0, len(word))
			got := status.String()
			if lexed {
				got += ":" + token.String()
			} else if status != clang.KeywordStatusDisabled {
				got += ":identifier"
			}
			if got != want {
				t.Errorf("%s in %s: got %s, want %s", word, mode, got, want)
			}
		}
	}
}

// The recording has a line for each feature and a column for each mode.
// A cell is "F" if __has_feature holds, and "-" if not even __has_extension does.
func TestFeatures(t *testing.T) {
	dialects := clangDialects(t)
	features := kit.Table(t, "clang/features.tsv")
	if len(features) != clang.NumFeature {
		t.Errorf("%d features, want %d", clang.NumFeature, len(features))
	}
	for _, cells := range features {
		name := cells["name"]
		delete(cells, "name")
		feature, _ := clang.LookupFeature(name)
		if padded, ok := clang.LookupFeature("__" + name + "__"); !ok || padded != feature {
			t.Errorf("__%s__ is not %v", name, feature)
		}
		for mode, want := range cells {
			d := dialects[mode]
			isStandard := want == "F"
			isAvailable := want != "-"
			if d.FeatureStandard(feature) != isStandard || d.FeatureAvailable(feature) != isAvailable {
				t.Errorf("%s in %s is not %s", name, mode, want)
			}
		}
	}
}

// Each record is a call of a function that is overloaded by its CUDA target, compiled for the host or the device.
func TestCUDACalls(t *testing.T) {
	type call struct {
		ID, Side   string
		Caller     clang.CUDATarget
		Candidates []clang.CUDATarget
		Result     any // the index of a candidate, or "ambiguous", or "none"
	}
	for _, c := range kit.Records[call](t, "flang/cuda_call.jsonl") {
		d, err := clang.NewDialect(clang.Options{CUDAIsDevice: c.Side == "device"})
		kit.Must(t, err)
		// To the matrix, the caller is the one argument, and each candidate a list of one parameter.
		candidates := slices.Collect(slices.Chunk(c.Candidates, 1))
		best, err := d.BestCUDACall([]clang.CUDATarget{c.Caller}, candidates)
		if got := asRecorded(best, err, clang.ErrAmbiguous, clang.ErrNoMatch); got != c.Result {
			t.Errorf("%s: got %v, want %v", c.ID, got, c.Result)
		}
	}
}

// asRecorded returns the result of a matrix's Best function in the form that it has in decoded JSON.
// Each pack has its own two errors.
func asRecorded(best int, err, errAmbiguous, errNoMatch error) any {
	switch err {
	case nil:
		return float64(best)
	case errAmbiguous:
		return "ambiguous"
	case errNoMatch:
		return "none"
	}
	return err
}

// Under the race detector, this shows that no call writes to a dialect.
func TestDialectIsSafeToShare(t *testing.T) {
	d := clangDialects(t)["cuda-host"]
	var group sync.WaitGroup
	for range 8 {
		group.Add(1)
		go func() {
			defer group.Done()
			_, isKeyword := d.LookupKeyword("__noinline__")
			s, _ := d.LookupAttr(clang.AttrSyntaxKeyword, "", "__noinline__")
			host := []clang.CUDATarget{clang.CUDATargetHost}
			best, _ := d.BestCUDACall(host, [][]clang.CUDATarget{host})
			hasFeature := d.FeatureStandard(clang.FeatureCUDANoinlineKeyword)
			if !isKeyword || s.Attr() != clang.AttrNoInline || !hasFeature || best != 0 {
				t.Error("a shared dialect gives wrong answers")
			}
		}()
	}
	group.Wait()
}
