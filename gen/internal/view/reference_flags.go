package view

import "strconv"

// writeFlags writes the members of a flag set, a graph of their implications, and the groups.
func (p *page) writeFlags(set FlagSet) {
	var members [][]string
	var implications []edge
	for _, f := range set.Members {
		bit := "" // a bit is worth showing only if programs may rely on it
		if set.Stored {
			bit = strconv.Itoa(*f.Bit)
		}
		members = append(members, []string{Code(f.Key), bit, codes(f.Implies), Code(f.Effect), Text(f.Doc)})
		for _, implied := range f.Implies {
			implications = append(implications, edge{from: f.Key, to: implied})
		}
	}
	p.table([]string{"Flag", "Bit", "Implies", "Effect", "About"}, members)
	p.writeReserved("bits", set.Reserved)
	p.graph("A flag implies all that these arrows lead to.", implications)
	p.table([]string{"Group", "Members", "About"}, each(set.Groups, groupLine))
}

func groupLine(group Flag) []string {
	return []string{Code(group.Key), valueCell(group.Members), Text(group.Doc)}
}
