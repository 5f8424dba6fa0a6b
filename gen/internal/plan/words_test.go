package plan

import "testing"

// Words has only one of several long keys with the same head and length. Its filter must still let each through.
func TestFilterPassesEveryKey(t *testing.T) {
	keys := []string{"add", "sub", "mul", "div", "R_ARM64_PCREL_LDST16", "R_ARM64_PCREL_LDST32", "R_ARM64_PCREL_LDST64"}
	const fold = false
	s := ForStrings(keys, fold)
	if s.Words == nil || s.Long == nil {
		t.Fatal("the keys do not take both tables")
	}
	for _, key := range keys {
		n := len(key)
		if s.Words.Filter[key[0]&31][key[n-1]&31]>>(n%16)&1 == 0 {
			t.Errorf("the filter turns away %q", key)
		}
	}
}
