package lower

import "testing"

func TestPatterns(t *testing.T) {
	const all = namePattern("{key} {KEY} {Key} {camelKey}")
	for key, want := range map[string]string{
		"add":          "add ADD Add add",
		"add.sat":      "add_sat ADD_SAT AddSat addSat",
		"user_id":      "user_id USER_ID UserID userID",
		"USER_ID":      "USER_ID USER_ID USERID userID",
		"CUDAMatch":    "CUDAMatch CUDAMATCH CUDAMatch cudaMatch",
		"__noinline__": "__noinline__ __NOINLINE__ __Noinline__ __noinline__",
		"_":            "_ _ _ _",
		"a--b":         "a__b A__B AB aB",
		"élan":         "élan ÉLAN Élan élan",
		"e\u0301":      "eU0301 EU0301 EU0301 eU0301",
		"ſql":          "ſql SQL Sql ſql", // no initialism, though it folds to one
	} {
		if got := all.apply(key); got != want {
			t.Errorf("%q gives %s, want %s", key, got, want)
		}
	}
}

func TestUnexportedDefinitionsStayUnexported(t *testing.T) {
	for key, want := range map[string]string{
		"Op":         "LookupOpAt",
		"op":         "lookupOpAt",
		"Token_kind": "LookupTokenKindAt",
		"token-id":   "lookupTokenIDAt",
		"日本":         "lookup日本At",
	} {
		if got := deriveName("Lookup", definitionName(key), "At"); got != want {
			t.Errorf("%q gives %s, want %s", key, got, want)
		}
	}
}
