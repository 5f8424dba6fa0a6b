package storage

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"encoding/xml"
	"log/slog"
	"reflect"
	"strings"
	"testing"
)

// A record has the values that are the hardest to store.
type record struct {
	Unset    Color  // the zero value, which is not a row
	Attr     Status `xml:",attr"`
	Colors   []Color
	Modes    []Mode
	Stray    Perm // with a bit that is not a member
	Wide     Wide
	Decision PaintResult
}

var sample = record{
	Attr:     StatusInProgress,
	Colors:   []Color{ColorRed, 0, ColorBlue},
	Modes:    []Mode{ModeRead | ModeWrite, 0},
	Stray:    PermRead | 0x80,
	Wide:     WideNear.Union(WideFar),
	Decision: Paint(PaintInput{}),
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestJSON(t *testing.T) {
	text, err := json.Marshal(sample)
	must(t, err)
	expect(t, string(text), `{"Unset":"","Attr":"in_progress","Colors":["red","","blue"],"Modes":["read|write",""],`+
		`"Stray":"read|0x80","Wide":"near|far","Decision":{"Case":"","Color":"blue"}}`)
	back := record{Unset: ColorGreen}
	must(t, json.Unmarshal(text, &back))
	expect(t, back, sample)

	// A row's text, spaces among flags and null are accepted too.
	must(t, json.Unmarshal([]byte(`{"Attr": "In progress", "Stray": " read | 0x80 ", "Unset": null}`), &back))
	expect(t, back, sample)
}

func TestJSONKeys(t *testing.T) {
	nested := map[Color]map[Perm]map[Wide]bool{0: {PermAll | 1: {WideFar: true}}, ColorRed: {0: {{}: true}}}
	text, err := json.Marshal(nested)
	must(t, err)
	expect(t, string(text), `{"":{"read|write|0x1":{"far":true}},"red":{"":{"":true}}}`)
	var back map[Color]map[Perm]map[Wide]bool
	must(t, json.Unmarshal(text, &back))
	expect(t, back, nested)
}

// An unknown number does not marshal. An unknown text does not unmarshal, and leaves the value as it was.
func TestUnknownValuesAreErrors(t *testing.T) {
	if text, err := json.Marshal(Color(9)); err == nil {
		t.Errorf("Color(9) is %s", text)
	}
	color := ColorGreen
	err := json.Unmarshal([]byte(`"pink"`), &color)
	expect(t, err.Error(), `unknown Color "pink" (choose from red, green, blue)`)
	expect(t, color, ColorGreen)
}

func TestXML(t *testing.T) {
	text, err := xml.Marshal(sample)
	must(t, err)
	const want = `<record Attr="in_progress"><Unset></Unset><Colors>red</Colors>`
	if !strings.HasPrefix(string(text), want) {
		t.Errorf("%s does not start with %s", text, want)
	}
	var back record
	must(t, xml.Unmarshal(text, &back))
	expect(t, back, sample)
}

func TestGob(t *testing.T) {
	var wire bytes.Buffer
	must(t, gob.NewEncoder(&wire).Encode(sample))
	var back record
	must(t, gob.NewDecoder(&wire).Decode(&back))
	expect(t, back, sample)
}

// A slice of rows must be logged by their names, and not as bytes.
func TestSlog(t *testing.T) {
	var out strings.Builder
	colors := []Color{ColorRed, ColorBlue}
	for _, handler := range []slog.Handler{slog.NewTextHandler(&out, nil), slog.NewJSONHandler(&out, nil)} {
		logger := slog.New(handler)
		logger.Info("", "colors", colors, "modes", []Mode{ModeWrite}, "unset", Color(0), "perm", sample.Stray)
	}
	for _, want := range []string{
		`colors="[red blue]" modes=[write] unset="" perm=read|0x80`,
		`"colors":["red","blue"],"modes":["write"],"unset":"","perm":"read|0x80"`,
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%s lacks %s", &out, want)
		}
	}
}
