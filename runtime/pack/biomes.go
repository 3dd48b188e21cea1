package pack

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// biomeEdits is what a pack does to biomes, and to where they generate. They are kept as
// they were asked for, and carried out for each version that is written, since the game's
// biomes, tags and climates differ from one to the next.
type biomeEdits struct {
	sources    map[string]biomeSource // by the id of a biome that was added
	placements []Placement
	listings   []ListingChange
}

// biomeFiles returns the files that the biomeEdits make. Each takes the place of any resource of
// the pack with the same id. A tag's file holds only the values to add to it.
func (b *Builder) biomeFiles(stack *datapack.Registry, format upgrade.Format) ([]file, error) {
	e := b.newBiomeEditor(stack, format)
	if err := e.edit(); err != nil {
		return nil, err
	}
	if err := e.writeModifiers(); err != nil {
		return nil, err
	}
	return e.files(), nil
}

// rehearse carries out the edits so far on the loaded packs, so that a call can report
// a mistake at once. The workspace has the packs that the Builder lies on.
func (b *Builder) rehearse(ws *workspace.Workspace) (*biomeEditor, error) {
	stack, err := b.withoutDraft(ws).Registry()
	if err != nil {
		return nil, err
	}
	format := upgrade.Current
	if game := stack.Vanilla(); game != nil {
		format = game.WrittenFor
	}
	e := b.newBiomeEditor(stack, format)
	return e, e.edit()
}

// A fileKey names a resource or a tag.
type fileKey struct{ registry, id string }

// A biomeEditor carries out the biomeEdits for one format.
type biomeEditor struct {
	builder *Builder // a copy that lies on the stack, and whose tags may be added to
	stack   *datapack.Registry
	loaded  codec.Resolver // what the script saw, which may be another version
	format  upgrade.Format

	open    map[fileKey]*file   // copies of what has been read
	changed map[fileKey]bool    // those of them to write
	layouts map[string][]string // the biomes of each dimension that a placement has changed
}

func (b *Builder) newBiomeEditor(stack *datapack.Registry, format upgrade.Format) *biomeEditor {
	view := *b
	view.Resolver = stack
	view.tags = nil
	for _, t := range b.tags {
		own := *t
		own.values = slices.Clone(t.values)
		view.tags = append(view.tags, &own)
	}
	return &biomeEditor{
		builder: &view, stack: stack, loaded: b.Resolver, format: format,
		open: map[fileKey]*file{}, changed: map[fileKey]bool{}, layouts: map[string][]string{},
	}
}

// edit does all but write modifiers. A biome's place comes first: its dimension decides
// the order of its features, and its tags decide which changes of listings reach it.
func (e *biomeEditor) edit() error {
	for _, stage := range []func() error{e.rebaseAll, e.placeAll, e.orderAll, e.changeListings} {
		if err := stage(); err != nil {
			return err
		}
	}
	return nil
}

// file returns the editor's own copy of a resource. It starts from the topmost
// version, so that what other packs have done to it survives.
func (e *biomeEditor) file(registry, id string) (*file, error) {
	if f := e.open[fileKey{registry, id}]; f != nil {
		return f, nil
	}
	f := &file{registry: registry, id: id}
	var err error
	own, beneath := e.builder.find(registry, id), e.stack.File(registry, id)
	switch {
	case own != nil:
		f.tree = own.tree
	case registry == datapack.Dimensions:
		f.from, f.tree, err = e.stack.DimensionTree(id)
	case beneath != nil:
		f.from = beneath
		f.tree, err = beneath.Tree()
	default:
		err = cmp.Or(e.stack.Exists(registry, id), errNoFile)
	}
	if err != nil {
		return nil, err
	}
	f.tree = f.tree.Clone()
	e.open[fileKey{registry, id}] = f
	return f, nil
}

var errNoFile = errors.New("it is built in, and has no file to start from")

// save has a file written.
func (e *biomeEditor) save(f *file) {
	key := fileKey{f.registry, f.id}
	e.open[key] = f
	e.changed[key] = true
}

// files returns those that were saved, in order.
func (e *biomeEditor) files() []file {
	var files []file
	for _, key := range slices.SortedFunc(maps.Keys(e.changed), fileKey.compare) {
		files = append(files, *e.open[key])
	}
	return files
}

func (k fileKey) compare(other fileKey) int {
	return cmp.Or(cmp.Compare(k.registry, other.registry), cmp.Compare(k.id, other.id))
}

// ownBiomes returns the ids of the biomes that were added, in that order.
func (e *biomeEditor) ownBiomes() (ids []string) {
	for _, r := range e.builder.resources {
		if r.registry == datapack.Biomes {
			ids = append(ids, r.id)
		}
	}
	return ids
}

// completeBiome adds the keys that the game requires and a script may leave out.
func completeBiome(tree *jsontree.Node) {
	if tree.Get("carvers") == nil {
		tree.Set("carvers", jsontree.NewArray())
	}
	if tree.Get("effects") == nil {
		tree.Set("effects", jsontree.NewObject().Set("water_color", jsontree.NewString("#3f76e4")))
	}
}
