package plan

import (
	"strings"
	"testing"

	"github.com/rulec/rulec/gen/internal/kernel"
)

func TestShortcuts(t *testing.T) {
	operators := strings.Fields("+ - * / ++ -- += -= < <= << <<= > >= >>")
	entities := strings.Fields("amp; lt; gt; quot; apos; nbsp; copy; reg; deg; para; sect; yen; euro; amp")
	for name, c := range map[string]struct {
		keys PrefixKeys
		want Shortcut
	}{
		"operators":       {PrefixKeys{All: operators, Open: operators}, ByPairs},
		"entities":        {PrefixKeys{All: entities, Open: entities}, ByTerminator},
		"some are closed": {PrefixKeys{All: operators, Open: operators[1:]}, ByWholeText},
		"few":             {PrefixKeys{All: operators[:3], Open: operators[:3]}, NoShortcut},
		"picky":           {PrefixKeys{All: operators, Open: operators, DependsOnNext: true}, NoShortcut},
		"zero is a row":   {PrefixKeys{All: operators, Open: operators, ZeroIsRow: true}, NoShortcut},
	} {
		if got := ForPrefixes(c.keys).Shortcut; got != c.want {
			t.Errorf("%s: got the shortcut %d, want %d", name, got, c.want)
		}
	}
}

func TestKernelFindsTheLengthOfEachKey(t *testing.T) {
	text := strings.Repeat("abcdefghi", MaxPrefix)[:MaxPrefix]
	for length := 1; length <= MaxPrefix; length++ {
		keys := []string{"z", "zz", "zzz", text[:length]}
		p := ForPrefixes(PrefixKeys{All: keys, Open: keys, Fold: true})
		lengths := kernel.PrefixLengths(p.Filter, uint(p.Shift), p.Ignored, strings.ToUpper(text))
		if lengths>>length&1 == 0 {
			t.Errorf("the lengths %#b lack %d", lengths, length)
		}
	}
}
