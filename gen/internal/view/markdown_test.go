package view

import "testing"

func TestTextShowsOnlyText(t *testing.T) {
	tests := []struct{ text, want string }{
		{"plain words", "plain words"},
		{" two\n lines ", "two lines"},
		{"*a* | <b>", `\*a\* \| &lt;b&gt;`},
		{"@someone", "&#64;someone"},
		{"- item", `\- item`},
		{"12. item", `12\. item`},
		{"a - b.", "a - b."},
	}
	for _, test := range tests {
		if got := Text(test.text); got != test.want {
			t.Errorf("Text(%q) = %q, want %q", test.text, got, test.want)
		}
	}
}

func TestCodeUsesBackticksWhereTheyAreSafe(t *testing.T) {
	tests := []struct{ text, want string }{
		{"", ""},
		{"a_b", "`a_b`"},
		{"n < 3 && m <= 4", "`n < 3 && m <= 4`"},
		{"a || b", `<code>a \|\| b</code>`},
		{"`", "<code>\\`</code>"},
		{"<b>", "<code>&lt;b&gt;</code>"},
	}
	for _, test := range tests {
		if got := Code(test.text); got != test.want {
			t.Errorf("Code(%q) = %q, want %q", test.text, got, test.want)
		}
	}
}

func TestTableLeavesOutEmptyColumns(t *testing.T) {
	var out page
	out.table([]string{"Nothing"}, nil)
	out.table([]string{"First", "Empty", "Used"}, [][]string{{"", "", "x"}, {"", "", ""}})
	const want = "\n| First | Used |\n| --- | --- |\n|  | x |\n|  |  |\n"
	if got := out.String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
