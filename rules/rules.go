// Package rules holds the packs that are bundled with rulec.
package rules

import "embed"

// Packs has a directory for each pack, which a rule package includes as "rulec:NAME".
//
//go:embed */*.toml
var Packs embed.FS
