package datapack

import (
	"fmt"
	"path"
	"slices"
	"sync"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/value"
)

// upgradeView is a Stack as the upgrader sees it.
type upgradeView struct{ *Stack }

// Has takes the game's tags and templates on trust when there is no game data.
// So it does those of a mod that is not loaded. Otherwise they would be emptied as missing.
func (v upgradeView) Has(registry, id string) bool {
	tagged, isTag := TaggedBy(registry)
	switch {
	case v.Vanilla() == nil && resource.InGame(id) && (isTag || registry == Templates):
		return true
	case v.LacksRequiredMod(resource.Split(id).Namespace):
		return true
	case v.Vanilla() == nil || !isTag || !v.Stack.Has(registry, id):
		return v.Stack.Has(registry, id)
	}
	_, err := v.Tag(tagged, id)
	if err != nil {
		v.Warn(fmt.Errorf("the game would drop the %s #%s: %w", Noun(registry), id, err))
	}
	return err == nil
}

func (v upgradeView) Original(registry, id string) (upgrade.File, bool) {
	file := v.File(registry, id)
	if file == nil {
		return upgrade.File{}, false
	}
	root, err := file.Original()
	return file.forUpgrade(root), err == nil
}

func (v upgradeView) Overridden(registry, id string) (files []upgrade.File) {
	for _, file := range v.Versions(registry, id) {
		if file.Pack.Vanilla || file == v.File(registry, id) || file != file.Pack.File(registry, id) {
			continue
		}
		if root, err := file.Original(); err == nil {
			files = append(files, file.forUpgrade(root))
		}
	}
	return files
}

// Defines looks in the overlays for other versions too, which are in no index.
func (v upgradeView) Defines(registry, id string) bool {
	if inCode(registry) {
		return false
	}
	for _, pack := range v.packs {
		if !pack.Vanilla && pack.hasInAnyLayer(registry, id) {
			return true
		}
	}
	return false
}

func (p *Pack) hasInAnyLayer(registry, id string) bool {
	for _, layer := range slices.Concat(p.layers(), p.overlayFolders(gameOverlays)) {
		for _, folder := range p.foldersOf(registry) {
			if p.files.Has(path.Join(layer, resource.Split(id).File(folder, extensionOf(registry)))) {
				return true
			}
		}
	}
	return false
}

// Replaces reports whether some file for a tag has "replace".
func (v upgradeView) Replaces(registry, id string) bool {
	return slices.ContainsFunc(v.files[TagsOf(registry)][id], func(file *File) bool {
		root, _ := file.Original() // one that does not parse replaces nothing
		flag := root.Get("replace")
		return file.HiddenBy == nil && flag != nil && flag.Text == "true"
	})
}

func (v upgradeView) Survey() *upgrade.Survey {
	return v.survey.Get(func() *upgrade.Survey { return upgrade.NewSurvey(v) })
}

func (upgradeView) FieldKind(key string) jsontree.Kind { return fieldKinds()[key] }

func (upgradeView) IsField(key string) bool {
	_, ok := fieldKinds()[key]
	return ok
}

// fieldKinds has the names of all fields, with Null for those that hold no boolean
// and no number. No name holds both.
var fieldKinds = sync.OnceValue(func() map[string]jsontree.Kind {
	kinds := map[string]jsontree.Kind{}
	eachField(func(field *codec.Field, shape codec.Shape) {
		name := field.Name
		if shape.Family == value.Ints || shape.Family == value.Floats {
			kinds[name] = jsontree.Number
		} else if kinds[name] == jsontree.Null || shape.Scalar != jsontree.Null {
			kinds[name] = shape.Scalar
		}
	})
	return kinds
})

// eachField visits the fields of every declared type, and those of the records in them.
func eachField(visit func(*codec.Field, codec.Shape)) {
	var fields []*codec.Field
	for _, family := range Schema.Families {
		for _, t := range family.Types {
			fields = append(fields, t.Fields()...)
		}
	}
	for i := 0; i < len(fields); i++ {
		shape := Schema.Shape(fields[i])
		visit(fields[i], shape)
		fields = append(fields, shape.Fields...)
	}
}
