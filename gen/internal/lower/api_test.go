package lower

import (
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/spec"
)

func TestPartOnRequest(t *testing.T) {
	at := new(diag.File).At(0)
	named := &spec.Setting{Key: "Extra", Keep: true, Pos: at}
	renamed := &spec.Setting{Key: "Extra", Keep: true, Name: "More", Pos: at}
	refused := &spec.Setting{Key: "Extra", Pos: at}
	list := &spec.Setting{Key: spec.Unlisted, Pos: at}
	for name, c := range map[string]struct {
		inPackage, own spec.Settings
		want           bool
	}{
		"not mentioned":                        {},
		"named":                                {own: spec.Settings{named}, want: true},
		"renamed":                              {own: spec.Settings{renamed}, want: true},
		"listed":                               {own: spec.Settings{list, named}, want: true},
		"named in the package":                 {inPackage: spec.Settings{named}, want: true},
		"named in the package, but refused":    {inPackage: spec.Settings{named}, own: spec.Settings{refused}},
		"named in the package, but not listed": {inPackage: spec.Settings{named}, own: spec.Settings{list}},
	} {
		o := &partOwner{
			api:   &api{Settings: c.own, outer: &api{Settings: c.inPackage}},
			parts: []*spec.Part{{Key: "Extra", Presence: spec.OnRequest}},
			pos:   at,
		}
		if got := o.resolvePart("Extra", "Extra").kept(); got != c.want {
			t.Errorf("%s: generated is %t, want %t", name, got, c.want)
		}
	}
}
