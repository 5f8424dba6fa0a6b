package prove

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// maxNamed bounds how many of the cases that hide another are named.
const maxNamed = 8

// findings is what the regions of a decision have shown about one case.
type findings struct {
	fires    bool
	match    sat.Witness // an input that it matches, if it does not fire
	hiders   map[int]bool
	overlaps bool
}

func (p *prover) decision(f *model.Func, d *model.Decision, errs *diag.List) {
	call := func(w sat.Witness) model.Call {
		return model.Call{Func: f, Args: []model.Value{w.Record(f.Params[0].Type)}, Options: w.Record(p.pkg.Options)}
	}
	cases := make([]findings, len(d.Cases))
	covered := true
	for r := range sat.Regions(p.budget, d) {
		for at, i := range r.Cases {
			c := &cases[i]
			if c.fires = c.fires || r.Possible(r.Reached[at], r.Holds[at]); !c.fires {
				c.findHiders(r, at)
			}
			if !d.Unique || c.overlaps {
				continue
			}
			if w := r.Least(r.Inside, r.Holds[at], r.Reached[at].Not()); w != nil {
				c.overlaps = true
				p.overlap(d, r.Cases[:at], i, call(w), errs)
			}
		}
		if d.Default != nil || !covered {
			continue
		}
		if w := r.Least(r.Reached[len(r.Cases)]); w != nil {
			covered = false
			var none []*model.Cond
			for _, c := range d.Cases {
				none = append(none, model.Not(c.When))
			}
			errs.Errorf(f.Pos, "no case of %s covers the input %.300v", f.Name, call(w).Args[0]).Fix("add a case for it, or a `default`").Witness = p.replay(call(w), none...)
		}
	}
	for i, c := range cases {
		switch name := diag.Quote(d.CaseRow(i).Key); {
		case c.fires || c.overlaps:
		case c.match == nil:
			errs.Errorf(d.Cases[i].Pos, "the case %s can never match", name).Fix("correct its condition, or remove it")
		default:
			hiders := slices.Sorted(maps.Keys(c.hiders))
			var names []string
			for _, j := range hiders[:min(len(hiders), maxNamed)] {
				names = append(names, diag.Quote(d.CaseRow(j).Key))
			}
			if len(hiders) > maxNamed {
				names = append(names, "and others")
			}
			e := errs.Errorf(d.Cases[i].Pos, "the case %s is hidden by %s", name, strings.Join(names, ", "))
			for _, j := range hiders[:min(len(hiders), maxNamed)] {
				e.Note(d.Cases[j].Pos, "this comes first")
			}
			e.Fix("move it up, make the earlier cases narrower, or remove it").Witness = p.replay(call(c.match), d.Cases[i].When)
		}
	}
}

// findHiders notes the earlier cases that take every input of the region which this one matches.
func (c *findings) findHiders(r *sat.Region, at int) {
	w := r.Least(r.Inside, r.Holds[at])
	if w == nil {
		return
	}
	if c.match == nil {
		c.match, c.hiders = w, map[int]bool{}
	}
	for _, j := range r.Blame([]sat.Lit{r.Inside, r.Holds[at]}, sat.Not(r.Holds[:at]...)) {
		c.hiders[r.Cases[j]] = true
	}
}

// overlap reports case i once, with the first earlier case that the witness matches too.
func (p *prover) overlap(d *model.Decision, earlier []int, i int, call model.Call, errs *diag.List) {
	j := earlier[max(0, slices.IndexFunc(earlier, func(j int) bool { return p.holds(call, d.Cases[j].When) }))]
	errs.Errorf(d.Cases[i].Pos, "the cases %s and %s overlap", diag.Quote(d.CaseRow(j).Key), diag.Quote(d.CaseRow(i).Key)).
		Note(d.Cases[j].Pos, "the other case").Fix(`make their conditions exclude each other, or use match = "first"`).
		Witness = p.replay(call, d.Cases[i].When, d.Cases[j].When)
}
