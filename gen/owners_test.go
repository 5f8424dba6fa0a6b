package gen

import "testing"

func TestClaimsOverlap(t *testing.T) {
	o := new(owner)
	whole := func(name string) claim { return claim{owner: o, name: name} }
	region := func(name, region string) claim { return claim{owner: o, name: name, region: region} }
	tests := []struct {
		name string
		a, b claim
		want bool
	}{
		{"one file", whole("a"), whole("./a"), true},
		{"names that differ in case", whole("a"), whole("A"), true},
		{"two files", whole("a"), whole("b"), false},
		{"a file and its region", whole("a"), region("a", "r"), true},
		{"one region", region("a", "r"), region("a", "r"), true},
		{"two regions of one file", region("a", "r"), region("a", "s"), false},
		{"like-named regions of two files", region("a", "r"), region("b", "r"), false},
	}
	for _, test := range tests {
		if test.a.overlaps(test.b) != test.want || test.b.overlaps(test.a) != test.want {
			t.Errorf("%s: want %v in both directions", test.name, test.want)
		}
	}
}
