package catalog

import (
	"fmt"
	"strings"

	"hzsh/runtime/console"
	"hzsh/worldgen/datapack"
)

// A Report is the ids that were asked for, and how many of them each registry has.
type Report struct {
	HasGameData bool       `json:"has_game_data"`
	Registries  []Registry `json:"registries"` // those that have any of the ids
	IDs         []Entry    `json:"ids"`        // none if only the counts were asked for

	isOverview          bool
	pattern, suggestion string
}

// A Registry counts the ids of one registry.
type Registry struct {
	Name      string `json:"name"`
	Registry  string `json:"registry"` // its folder in a pack for 26.3
	Count     int    `json:"count"`
	FromPacks int    `json:"from_packs"` // those that a pack adds or changes
}

// An Entry is one id, and where it comes from.
type Entry struct {
	Registry  string   `json:"registry"`
	ID        string   `json:"id"`
	Pack      string   `json:"pack"` // the path of the topmost pack that has it, or Vanilla, or BuiltIn
	File      string   `json:"file,omitempty"`
	Overrides []string `json:"overrides"` // the packs whose file it replaces, lowest first
	Extends   []string `json:"extends"`   // for a tag, the packs to whose members it adds

	fromPack bool
}

// These stand in for the path of a pack.
const (
	Vanilla = "vanilla"  // the game's data
	BuiltIn = "built in" // hzsh's own tables
)

func (r *Report) add(registry string, entries []Entry) {
	if len(entries) == 0 {
		return
	}
	counts := Registry{Name: nameOf(registry), Registry: registry, Count: len(entries)}
	for _, entry := range entries {
		if entry.fromPack {
			counts.FromPacks++
		}
	}
	r.Registries = append(r.Registries, counts)
	if !r.isOverview {
		r.IDs = append(r.IDs, entries...)
	}
}

// Miss returns an error if there was a pattern and nothing matched it.
func (r Report) Miss() error {
	switch {
	case r.pattern == "" || len(r.IDs) > 0:
		return nil
	case r.suggestion != "":
		return fmt.Errorf("no id matches %q; did you mean %s?", r.pattern, r.suggestion)
	}
	return fmt.Errorf("no id matches %q", r.pattern)
}

// Render gives a table of the registries, or else a line for each id, which starts with that id.
func (r Report) Render(screen console.Screen) string {
	if r.isOverview {
		return r.overview(screen)
	}
	var idWidth, nameWidth int
	for _, entry := range r.IDs {
		idWidth = max(idWidth, len(entry.written()))
		nameWidth = max(nameWidth, len(nameOf(entry.Registry)))
	}
	var text strings.Builder
	for _, entry := range r.IDs {
		text.WriteString(console.PadRight(entry.written(), idWidth+2))
		if len(r.Registries) > 1 {
			text.WriteString(console.PadRight(nameOf(entry.Registry), nameWidth+2))
		}
		style := console.Faint
		if entry.fromPack {
			style = console.Green
		}
		text.WriteString(screen.Paint(console.Safe(entry.origin()), style) + "\n")
	}
	return text.String()
}

func (e Entry) origin() string {
	text := e.Pack
	if len(e.Extends) > 0 {
		text += ", adds to " + strings.Join(e.Extends, ", ")
	}
	if len(e.Overrides) > 0 {
		text += ", overrides " + strings.Join(e.Overrides, ", ")
	}
	return text
}

func (r Report) overview(screen console.Screen) string {
	rows := [][]string{{"registry", "ids", "from packs", "folder"}}
	for _, registry := range r.Registries {
		folder := registry.Registry
		if folder == datapack.Blocks || folder == datapack.Fluids {
			folder = "" // the game keeps these in code
		}
		rows = append(rows, []string{registry.Name, fmt.Sprint(registry.Count), fmt.Sprint(registry.FromPacks), folder})
	}
	return strings.TrimPrefix(screen.Table("lrrl", rows), "\n")
}
