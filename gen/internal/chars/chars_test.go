package chars

import (
	"hash/crc32"
	"strconv"
	"testing"
	"unicode"
)

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"":                  `""`,
		"é\n\xff\"":         `"é\n\xff\""`,
		"\U0001FAE8":        "\"\U0001FAE8\"",   // came with Unicode 15
		"a\U0001FAE9\té":    `"a\U0001fae9\té"`, // came with Unicode 16
		"\U0001FAE9\u1C89.": `"\U0001fae9\u1c89."`,
	} {
		if got := Quote(text); got != want {
			t.Errorf("Quote(%+q) = %s, want %s", text, got, want)
		}
	}
}

func TestLowerFirstWord(t *testing.T) {
	for name, want := range map[string]string{
		"":          "",
		"Match":     "match",
		"CUDAMatch": "cudaMatch",
		"GPU":       "gpu",
		"X86Op":     "x86Op",
		"ÉtatCivil": "étatCivil",
		"lookupOp":  "lookupOp",
	} {
		if got := LowerFirstWord(name); got != want {
			t.Errorf("LowerFirstWord(%q) = %q, want %q", name, got, want)
		}
	}
}

// The digest is that of Unicode 15, so this fails under a Go whose tables treat a known character differently.
func TestEveryCharacterIsTreatedAsInUnicode15(t *testing.T) {
	digest := crc32.NewIEEE()
	for r := range unicode.MaxRune + 1 {
		text := string(r)
		answers := []bool{IsPrint(r), IsGraphic(r), IsMark(r), IsLetterOrDigit(r), IsIdentifier(text), IsExported(text)}
		answers = append(answers, unicode.IsSpace(r))
		line := []byte(ToUpper(text) + ToLower(text) + Quote(text))
		for _, answer := range answers {
			line = strconv.AppendBool(line, answer)
		}
		digest.Write(line)
	}
	if got, want := digest.Sum32(), uint32(0x3ea65d36); got != want {
		t.Errorf("under Unicode %s the digest is %#x, want %#x", unicode.Version, got, want)
	}
}
