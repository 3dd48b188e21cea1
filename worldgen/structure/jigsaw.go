package structure

import (
	"io"
	"slices"

	"hzsh/worldgen/nbt"
	"hzsh/worldgen/resource"
)

// A Jigsaw is what a template's jigsaw block says. Its ids are full.
type Jigsaw struct {
	Name string // by which others attach to it
	Pool string // of the pieces that it attaches
}

// ReadJigsaws returns the distinct jigsaw blocks of a structure file. Unlike ReadNBT
// it asks nothing of the other blocks, so it fails only where the game would.
func ReadJigsaws(r io.Reader) ([]Jigsaw, error) {
	tree, err := nbt.ReadGzip(r)
	if err != nil {
		return nil, err
	}
	var jigsaws []Jigsaw
	for _, entry := range nbt.Items[nbt.Compound](tree, "blocks") {
		data := entry.Compound("nbt")
		if resource.Short(data.Text("id")) != "jigsaw" && (data["pool"] == nil || data["target"] == nil) {
			continue
		}
		jigsaw := Jigsaw{Name: idOrEmpty(data.Text("name")), Pool: idOrEmpty(data.Text("pool"))}
		if !slices.Contains(jigsaws, jigsaw) {
			jigsaws = append(jigsaws, jigsaw)
		}
	}
	return jigsaws, nil
}

func idOrEmpty(text string) string {
	if text == "" {
		text = "empty"
	}
	return resource.Qualify(text)
}
