package editor_test

import (
	"fmt"

	"github.com/rulec/rulec/gen/editor"
)

func ExampleWorkspace_Complete() {
	file := editor.Path("unsaved/rulec.toml")
	w := editor.New().Edit(file, `
[table.Color]
fields.opposite = "Color"
rows.red = {}
rows.green = { opposite = "`)
	for _, completion := range w.Complete(file, editor.Position{Line: 4, Column: 27}) {
		fmt.Println(completion.Name, "-", completion.Detail)
	}
	// Output:
	// green - row of Color
	// red - row of Color
}
