package c

import (
	"strings"
	"testing"
)

// In source, a semicolon ends a line. In want, a question mark follows a token that may or may not be compiled.
func TestPreprocess(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"#if 0; a; #elif 1; b; #elif 1; c; #else; d; #endif; z", "b z"},
		{"#if 0; #if 1; a; #else; b; #endif; #endif; z", "z"},
		{"#if 1 << 40; a; #endif", "a"},
		{"#ifdef X; a; #else; b; #endif; z", "a? b? z"},
		{"#if X; a; #elif 0; b; #elif 1; c; #else; d; #endif", "a? c?"},
		{"#undef X; #if !defined X; a; #endif", "a"},
		{"#define N 2; #if defined(N) && N > 1; N; #endif", "2"},
		{"#if X; #define N 2; N; #endif; N", "2? N"},
		{"#if 0; #define N 2; #endif; N", "N"},
		{"#define A x B; #define B y A; A", "x y A"},
		{"#define F(x) x; F", "F"},
	} {
		source := strings.ReplaceAll(test.source, ";", "\n")
		var got []string
		for _, seen := range newPreprocessor().read(source, startOf(source)) {
			text := seen.text
			if seen.undecidedIf.File != nil {
				text += "?"
			}
			got = append(got, text)
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %v, want %s", test.source, got, test.want)
		}
	}
}

func TestListMacros(t *testing.T) {
	const source = `
		#define PAIR 1, 2
		#define NOTHING
		#define BRACES {0}
		#define USER PAIR
		#define USER_OF_USER -USER
		#define CALL f(1, 2)
		#define TEMPLATE make<int, int>()
		#define ARGUMENTS f(PAIR)`
	p := newPreprocessor()
	p.read(source, startOf(source))
	p.spreadListMacros()
	for name, want := range map[string]bool{
		"PAIR": true, "NOTHING": true, "BRACES": true, "USER": true, "USER_OF_USER": true,
		"CALL": false, "TEMPLATE": false, "ARGUMENTS": false,
	} {
		if got := p.listMacros[name]; got != want {
			t.Errorf("%s may be a list: got %t, want %t", name, got, want)
		}
	}
}
