// Package upgrade rewrites the worldgen JSON of Minecraft 1.20 to 26.2 as that
// of 26.3, and back again. It works on trees, one file at a time, and knows nothing of the
// engine: what it cannot make sense of it leaves for the decoder to refuse.
//
// A loader indexes each file that it finds in [Folders] under its [ID], and
// passes it through [Apply] before decoding it. [Judge] tells whether the
// versions that a pack declares would load the file, and [History] what became
// of a name that 26.3 no longer knows. [Evidence] works out the version of a
// pack that does not declare one.
//
// The way back is [Target.Write], in the files whose names start with write. Most
// changes are one row of a table that gives both directions.
package upgrade

import (
	"cmp"
	"fmt"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// The registries that the upgrader treats apart, by their folders in 26.3.
const (
	featureRegistry   = "worldgen/feature"
	placedRegistry    = "worldgen/placed_feature"
	biomeRegistry     = "worldgen/biome"
	providerRegistry  = "worldgen/block_state_provider"
	blockRegistry     = "block"
	fluidRegistry     = "fluid"
	processorRegistry = "worldgen/processor_list"
	structureRegistry = "worldgen/structure"
	blockTagRegistry  = "tags/block"
	fluidTagRegistry  = "tags/fluid"
	placedTagRegistry = "tags/" + placedRegistry
	templateRegistry  = "structure"
	tagRegistryPrefix = "tags/"

	noiseRegistry         = "worldgen/noise"
	densityRegistry       = "worldgen/density_function"
	settingsRegistry      = "worldgen/noise_settings"
	carverRegistry        = "worldgen/carver"
	presetRegistry        = "worldgen/world_preset"
	dimensionRegistry     = "dimension"
	dimensionTypeRegistry = "dimension_type"
)

// A File is one JSON file of a pack.
type File struct {
	Registry string // 26.3's folder for it, such as "worldgen/feature" or "tags/block"
	ID       string // as its path gives it, with a namespace, before any renaming by [ID]
	Format   Format // that its pack was written for
	Lowest   Format // the lowest that its pack declares; zero means Format
	Vanilla  bool   // whether it is the game's own
	Layer    int    // its pack's place in the stack, from 0 at the bottom
	Declared Declared
	Root     *jsontree.Node
}

func (f File) lowest() Format { return min(cmp.Or(f.Lowest, f.Format), f.Format) }

// A Stack is the game's data and the packs on top of it. Its methods take
// 26.3's registries and ids.
type Stack interface {
	// Has reports whether any layer, the built-in one included, defines id.
	// Without the game's data, it should take the game's tags and templates on
	// trust. It should deny a tag that the game would drop.
	Has(registry, id string) bool
	// Defines reports whether a pack other than the game's own has a file for id,
	// which is as the file's path gives it. The file may be for any version.
	Defines(registry, id string) bool
	// Original returns the topmost file for id, parsed but not upgraded. It
	// reports false if there is none, or if it does not parse.
	Original(registry, id string) (File, bool)
	// Overridden returns the files for id that lie under the topmost, but for the game's own.
	// Each is the one that its pack would give alone.
	Overridden(registry, id string) []File
	// FieldKind returns Bool or Number if some field of 26.3 by that name holds
	// one, and else Null.
	FieldKind(key string) jsontree.Kind
	// IsField reports whether some type of 26.3 has a field by that name.
	IsField(key string) bool
	// IDs returns the ids of a registry, sorted.
	IDs(registry string) []string
	// Tag returns the members of a tag, with nested tags expanded.
	Tag(registry, id string) ([]string, error)

	// Replaces reports whether some file for a tag sets aside what the game has in it.
	Replaces(registry, id string) bool

	// Survey returns [NewSurvey] of the stack. Only older density functions and
	// noise settings ask for it.
	Survey() *Survey
}

// Apply returns file as 26.3 would have it, and notes on the changes. It never
// alters file.Root, and returns it as it is if there is nothing to do. New
// nodes carry the place of those that they replace.
//
// Files of the current format must pass through Apply too, since a placed
// feature changes when an older pack overrides the patch that it places.
func Apply(file File, stack Stack) (*jsontree.Node, []Note) {
	if file.Root == nil || file.lowest() >= Current && !PlacesOverride(file, stack) {
		return file.Root, nil
	}
	u := newUpgrader(file, stack)
	if file.lowest() < Current {
		u.rewrite()
	}
	u.walk(u.relink)
	if jsontree.Equal(u.root, file.Root) {
		return file.Root, u.notes
	}
	restoreRemarks(file.Root, u.root)
	inheritPlaces(u.root, file.Root.Place)
	return u.root, u.notes
}

// Outline is Apply for a reader who wants a dimension's heights, blocks and
// biomes. It leaves out the functions and rules of older noise settings, so it
// needs no [Survey], and has nothing to say of them.
func Outline(file File, stack Stack) (*jsontree.Node, []Note) {
	if file.lowest() < Current && len(settingsIn(file.Registry, file.Root)) > 0 {
		file.Root = file.Root.Clone()
		for _, settings := range settingsIn(file.Registry, file.Root) {
			removeKeys(settings, "noise_router surface_rule material_rule")
		}
	}
	return Apply(file, stack)
}

// An upgrader rewrites a copy of one file.
type upgrader struct {
	file  File
	stack Stack
	root  *node
	notes []Note

	// era is the format that the file was written for: the declared one, or an
	// earlier one if the file has a shape that had gone by then.
	era Format
	// wrapped holds the features of removed types, each now a sequence, with
	// the parts that their users may take over.
	wrapped map[*node]parts
	// moved is what the file's users must add, if the file was left with the
	// plant alone.
	moved parts
	// copiedFor, if set, is the wiring for which a density function is being copied.
	copiedFor *wiring
	// reshaping, if set, hears of each step that an old shape is about to set off.
	reshaping func(step, site)
}

func newUpgrader(file File, stack Stack) *upgrader {
	return &upgrader{file: file, stack: stack, root: file.Root.Clone(), era: file.Format, wrapped: map[*node]parts{}}
}

// rewrite does everything but relink, which follows other features' files.
func (u *upgrader) rewrite() {
	u.readAsDeclared()
	if u.rewriteTag() {
		return
	}
	u.emptyNewerTags()
	u.wireTerrain()
	u.walk(u.reshape)
	u.walk(u.reinterpret)
	u.upgradeEnvironment()
	u.splitVanillaFeature()
	u.noteNewID()
	u.joinForgeConditions()
	u.noteSplitBases()
}

// readAsDeclared leaves of the file, still in its old shape, what the pack's own version made of it.
func (u *upgrader) readAsDeclared() {
	if u.declaresBefore(v1_20_5) {
		u.convertScalars(u.root)
	}
	u.walk(u.dropUnreadKeys)
	u.walk(u.dropBadValues)
}

// declaresBefore reports whether the file may have been written for a version
// before format.
func (u *upgrader) declaresBefore(format Format) bool { return min(u.file.lowest(), u.era) < format }

// hasFile is Stack.Has, with nothing taken on trust.
func (u *upgrader) hasFile(registry, name string) bool {
	_, ok := u.stack.Original(registry, resource.Qualify(name))
	return ok
}

func (u *upgrader) note(kind NoteKind, n *node, fix, format string, args ...any) {
	u.notes = addNote(u.notes, Note{Kind: kind, Place: cmp.Or(n.Place, u.root.Place), Message: fmt.Sprintf(format, args...), Fix: fix})
}

// inheritPlaces gives each node and key that has no place that of its parent.
func inheritPlaces(n *node, place jsontree.Place) {
	n.Place = cmp.Or(n.Place, place)
	for _, item := range n.Items {
		inheritPlaces(item, n.Place)
	}
	for i, m := range n.Members {
		inheritPlaces(m.Value, cmp.Or(m.Place, n.Place))
		n.Members[i].Place = cmp.Or(m.Place, m.Value.Place)
	}
}
