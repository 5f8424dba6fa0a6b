package view

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// writeKeywords writes the flags of a keyword set, its words, and those of its tokens that have more to show.
func (p *page) writeKeywords(d Definition, profiles []Profile) {
	p.writeFlags(flagSetOf(d.source.FlagSet))

	statuses := each(d.source.Statuses.Rows[1:], rowKey) // row 0 is "disabled", which needs no column
	slices.Reverse(statuses)                             // the strongest first
	p.writeWords(d.Words, statuses, profiles)

	tokens := d.table(d.source.Table)
	addsNothing := func(r Row) bool { return !tokens.Stored && r.Doc == "" && len(r.Fields) == 0 }
	tokens.Rows = slices.DeleteFunc(slices.Clone(tokens.Rows), addsNothing)
	p.writeRows(tokens, nil)
}

// writeWords writes a table with a column for each status, which lists the profiles that give a word that status.
// Words share a line if they have the same flags, the same condition, and the same status in every profile.
func (p *page) writeWords(words []Word, statuses []string, profiles []Profile) {
	var lines mergedLines
	for _, w := range words {
		cells := []string{flagsByGroups(w.Flags.Value.(model.Flags))}
		for _, status := range statuses {
			cells = append(cells, profilesWithStatus(w, status, profiles))
		}
		spelling := Code(w.Spelling)
		if w.Row != w.Spelling {
			spelling += " (as " + Code(w.Row) + ")"
		}
		lines.add(spelling, cells, w.When)
	}

	header := []string{"Words", "Flags"}
	for _, status := range statuses {
		header = append(header, Text(status)+" in")
	}
	p.table(header, each(lines.all, func(line *mergedLine) []string {
		return append([]string{strings.Join(line.items, ", ")}, line.cells...)
	}))
}

// flagsByGroups lists some flags. Where they include a whole group of several members, it names the group instead.
func flagsByGroups(flags model.Flags) string {
	var groups []string
	for _, group := range flags.Set.Groups {
		hasWholeGroup := flags.Intersect(group.Value) == group.Value
		if hasWholeGroup && len(group.Value.Members()) > 1 {
			groups = append(groups, group.Key)
			flags = flags.Without(group.Value)
		}
	}
	return codes(append(groups, flags.Keys()...))
}

// profilesWithStatus lists the profiles in which a word has a status. If most of them do, it lists the exceptions.
func profilesWithStatus(w Word, status string, profiles []Profile) string {
	var with, without []string
	for _, profile := range profiles {
		if w.Profiles[profile.Name] == status {
			with = append(with, profile.Name)
		} else {
			without = append(without, profile.Name)
		}
	}
	exceptionsAreFew := len(with) > 3*len(without)
	switch {
	case !exceptionsAreFew:
		return Text(strings.Join(with, ", "))
	case len(without) == 0:
		return "all profiles"
	}
	return Text("all profiles but " + strings.Join(without, ", "))
}
