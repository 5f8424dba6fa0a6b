package importer

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/lower"
	"github.com/rulec/rulec/gen/internal/model"
)

// scalarType returns the name of the one type that holds all the values, or "" if there is none.
// It ignores nil values, and gives "string" if there are no others.
func scalarType(values []model.Value) string {
	types := map[*model.Type]bool{}
	var least, most model.Int
	for _, v := range values {
		switch v := v.(type) {
		case model.Int:
			types[model.IntType] = true
			if v.Compare(least) < 0 {
				least = v
			}
			if v.Compare(most) > 0 {
				most = v
			}
		case model.Float:
			types[model.FloatType] = true
		case model.Bool:
			types[model.BoolType] = true
		case model.String:
			types[model.StringType] = true
		}
	}
	switch {
	case len(types) > 1:
		return ""
	case types[model.IntType]:
		return integerType(least, most)
	case types[model.FloatType]:
		return model.FloatType.Name
	case types[model.BoolType]:
		return model.BoolType.Name
	}
	return model.StringType.Name
}

// integerType returns "int" if that holds a range, or else the smallest type that does, or "".
func integerType(least, most model.Int) string {
	if model.IntType.Holds(least) && model.IntType.Holds(most) {
		return model.IntType.Name
	}
	if smallest := model.SmallestInt(least, most); smallest != nil {
		return smallest.Name
	}
	return ""
}

// integerTypeFor returns the type of the rules for a predeclared integer type of Go, given the values that it holds.
// That is the same type where possible. But int and uint have only 32 bits in the rules, so that the output builds
// everywhere, and there is no uintptr.
func integerTypeFor(goType string, values []model.Int) string {
	if same := lower.Predeclared(goType); same != nil && holdsAll(same, values) {
		return goType
	}
	if strings.HasPrefix(goType, "uint") || !holdsAll(model.Int64Type, values) {
		return model.Uint64Type.Name
	}
	return model.Int64Type.Name
}

func holdsAll(t *model.Type, values []model.Int) bool {
	for _, v := range values {
		if !t.Holds(v) {
			return false
		}
	}
	return true
}

// splitLists cuts a run of items into lists of the given lengths.
func splitLists(items []model.Value, lengths []int) []model.Value {
	lists := make([]model.Value, len(lengths))
	for i, length := range lengths {
		lists[i] = model.List(items[:length])
		items = items[length:]
	}
	return lists
}

func listOfStrings(texts []string) model.List {
	list := model.List{}
	for _, text := range texts {
		list = append(list, model.String(text))
	}
	return list
}
