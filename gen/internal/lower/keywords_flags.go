package lower

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A keywordFlag is what one flag does to the words that have it.
type keywordFlag struct {
	gives  []*model.Cond // by status, when the flag gives it
	veto   *model.Cond   // when the flag disables the word, whatever its other flags give
	isVeto bool          // it has the key `veto`
	used   bool          // some word has it
}

// An effect is what a set of flags does to a word.
type effect struct {
	gives []*model.Cond  // by status, when some flag gives it and none vetoes
	why   []model.Reason // for --explain
}

// readFlags reads the conditions of the flags.
func (k *keywords) readFlags() {
	for i, member := range k.flagSet.Members {
		flag := k.readFlag(&k.spec.Flags[i].Spec)
		k.flags = append(k.flags, flag)
		member.Effect = k.describeFlag(flag)
	}
}

func (k *keywords) readFlag(s *spec.KeywordFlag) keywordFlag {
	flag := keywordFlag{
		gives:  slices.Repeat([]*model.Cond{model.False}, len(k.statuses.Rows)),
		veto:   model.False,
		isVeto: s.Veto.Node != nil,
	}
	if s.When.Node != nil {
		flag.gives[k.strongestStatus()] = k.readCond(s.When.Node)
	}
	for _, entry := range s.Statuses {
		status := k.statusOfKey(entry.Node)
		if status != nil {
			flag.gives[status.Index] = model.Or(flag.gives[status.Index], k.readCond(entry.Node))
		}
	}
	if flag.isVeto {
		flag.veto = k.readCond(s.Veto.Node)
	}
	return flag
}

// strongestStatus returns the index of the last status.
func (k *keywords) strongestStatus() int { return len(k.statuses.Rows) - 1 }

// statusOfKey returns the status that a key of a flag names, or nil after an error. No flag can give "disabled".
func (k *keywords) statusOfKey(entry *load.Node) *model.Row {
	status := k.statuses.Row(entry.Key)
	if status == nil || status.Index == disabledStatus {
		statuses := model.Names(k.statuses.Rows[weakestStatus:], func(r *model.Row) string { return r.Key })
		otherKeys := slices.Values(spec.ReservedKeys[spec.KeywordFlag]())
		k.errs.Unknown(entry.KeyPos(), "key or status", entry.Key, concat(statuses, otherKeys))
		return nil
	}
	k.errs.RecordUse(entry.KeyPos(), entry.Key, status.Pos)
	return status
}

// describeFlag says what a flag does, as in "enabled if CPlusPlus11; future if CPlusPlus".
func (k *keywords) describeFlag(flag keywordFlag) string {
	var clauses []string
	for status, when := range slices.Backward(flag.gives) {
		if when != model.False {
			clauses = append(clauses, k.statuses.Rows[status].Key+" if "+when.String())
		}
	}
	if flag.veto != model.False {
		clauses = append(clauses, "veto if "+flag.veto.String())
	}
	return strings.Join(clauses, "; ")
}

// effectOf returns what some flags do together, and marks them as used.
func (k *keywords) effectOf(flags model.Flags) *effect {
	if known := k.effects[flags]; known != nil {
		return known
	}
	e := &effect{}
	givers := make([][]*model.Cond, len(k.statuses.Rows)) // by status, when each of the flags gives it
	var vetoes []*model.Cond
	hasOnlyVetoes := true
	for _, i := range flags.Members() {
		flag := &k.flags[i]
		member := k.flagSet.Members[i]
		flag.used = true
		for status := weakestStatus; status < len(givers); status++ {
			givers[status] = append(givers[status], flag.gives[status])
		}
		if flag.isVeto {
			vetoes = append(vetoes, flag.veto)
			e.explain(member, "vetoes", model.Truth(flag.veto, member.Pos))
		}
		if !flag.isPureVeto() {
			hasOnlyVetoes = false
			e.explain(member, "gives", k.statusGivenBy(flag))
		}
	}
	if hasOnlyVetoes { // that includes a word with no flags
		givers[k.strongestStatus()] = []*model.Cond{model.True}
	}

	notVetoed := model.Not(model.Or(vetoes...))
	for _, conds := range givers {
		e.gives = append(e.gives, model.And(model.Or(conds...), notVetoed))
	}
	k.effects[flags] = e
	return e
}

// explain adds a step such as "flag CXX11 gives" to the explanation of an effect.
func (e *effect) explain(flag *model.Flag, verb string, cell model.Cell) {
	e.why = append(e.why, model.Reason{Pos: flag.Pos, Text: "flag " + flag.Key + " " + verb, Cell: cell})
}

// isPureVeto reports whether the flag is a veto that never gives a status.
func (f *keywordFlag) isPureVeto() bool {
	canHold := func(when *model.Cond) bool { return when != model.False }
	return f.isVeto && !slices.ContainsFunc(f.gives, canHold)
}

// statusGivenBy returns the cell that has the strongest status that one flag gives.
func (k *keywords) statusGivenBy(flag *keywordFlag) model.Cell {
	var choices []model.Choice
	for status := k.strongestStatus(); status >= weakestStatus; status-- {
		choices = append(choices, model.Choice{When: flag.gives[status], Value: k.statuses.Rows[status]})
	}
	return model.Choose(k.statuses.Rows[disabledStatus], choices...)
}

func (k *keywords) warnOfUnusedFlags() {
	for i, flag := range k.flags {
		entry := &k.spec.Flags[i]
		k.checkAllowance(entry.Spec.Allowance)
		if !flag.used && k.errs.ErrorCount() == 0 { // an error may have hidden the only use
			k.warnUnused(entry.Spec.Allowance, entry.KeyPos(), "the flag %s is on no word", diag.Quote(entry.Key))
		}
	}
}
