package why

import (
	"fmt"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/outline"
	"hzsh/runtime/story"
)

// Render gives a headline, each event, and then how far the story can be trusted.
func (r *Report) Render(screen console.Screen) string {
	root := console.Branch{Text: r.headline(screen)}
	for _, e := range r.History {
		root.Branches = append(root.Branches, e.branch(screen))
	}
	text := screen.Tree(root)
	if lines := r.remarks(screen); len(lines) > 0 {
		text += "\n" + strings.Join(lines, "\n") + "\n"
	}
	return text
}

func (r *Report) headline(screen console.Screen) string {
	head := fmt.Sprintf("%v is %s", r.Pos, screen.Paint(outline.Short(r.State), console.Bold))
	if r.Biome != "" {
		head += ", in " + outline.Short(r.Biome)
	}
	if r.Partial {
		head += "; runs with record=False may be missing from its history"
	}
	return head
}

func (e Event) branch(screen console.Screen) console.Branch {
	switch {
	case e.Step != nil:
		return e.Step.Branch(screen)
	case e.Entry != nil:
		return e.Entry.Branch(screen)
	case e.Stage == stageSave:
		return console.Branch{Text: screen.Paint("the save", console.Cyan) + " has " + outline.Short(e.After)}
	}
	return console.Branch{Text: screen.Paint(e.Stage, console.Cyan) + "  " + outline.Short(e.After)}
}

func (r *Report) remarks(screen console.Screen) (lines []string) {
	if r.feature() == "" && (r.Orders != nil || r.Fit != nil && *r.MatchesSave) {
		lines = append(lines, "No feature wrote here.")
	}
	if above := r.Above; above != nil {
		lines = append(lines, fmt.Sprintf("Over it is %s, by %s from the origin %v.",
			outline.Short(story.BlockOf(above.After)), outline.Short(strings.Join(above.Path, " > ")), above.Origin))
	}
	if r.Orders != nil {
		lines = append(lines, r.Orders.lines()...)
	}
	switch {
	case r.Ground == Synthetic && r.Biome == "" && r.Orders != nil:
		lines = append(lines, "The ground is synthetic, and has no biome to give it features; --biome names one.")
	case r.Ground == Synthetic:
		lines = append(lines, "The ground is synthetic, and no world of the game has it.")
	case r.Unexplained != "":
		lines = append(lines, "The terrain comes from a save, and hzsh cannot explain it: "+console.SafeLines(r.Unexplained))
	case r.MatchesSave != nil:
		lines = append(lines, r.saveLines(screen)...)
	}
	return lines
}

func (o *Orders) lines() []string {
	if o.Held == o.Tried {
		return []string{fmt.Sprintf("That holds in all %d orders of decoration that were tried.", o.Tried)}
	}
	lines := []string{fmt.Sprintf("That holds in %d of %d orders of decoration, so it depends on how a player comes to the place.", o.Held, o.Tried)}
	for _, other := range o.Others {
		by := "from the terrain"
		if other.Feature != "" {
			by = "by " + outline.Short(other.Feature)
		}
		lines = append(lines, fmt.Sprintf("  in %d it is %s, %s", other.Orders, outline.Short(other.Block), by))
	}
	return lines
}

func (r *Report) saveLines(screen console.Screen) (lines []string) {
	if r.Fit == nil {
		return []string{screen.Paint("Not in the save:", console.Yellow) + " " + r.Causes[0].Text + "."}
	}
	if *r.MatchesSave {
		lines = append(lines, screen.Paint("The seed gives the saved block.", console.Green))
	} else {
		lead := "The seed"
		if r.Inferred != nil && r.Inferred.Evidence == Retraced {
			lead = "In the best order that was found, the seed"
		}
		verdict := fmt.Sprintf("%s gives %s, which is not the saved block.", lead, outline.Short(story.BlockOf(r.Generated)))
		lines = append(lines, screen.Paint(verdict, console.Yellow))
	}
	for i, cause := range r.Causes {
		lead := "  or: "
		if i == 0 {
			lead = "  likely: "
		}
		lines = append(lines, lead+console.Safe(cause.Text))
	}
	if r.Inferred != nil {
		lines = append(lines, r.Inferred.lines(screen)...)
	}
	if len(r.PlacedNearby) > 0 && (r.Inferred == nil || r.Inferred.Evidence != Retraced) {
		const most = 4
		lines = append(lines, "Nearby, such blocks are placed by "+outline.Short(console.Listed(r.PlacedNearby, most))+".")
	}
	if r.Unfinished {
		lines = append(lines, "The game has not finished this chunk, and may yet change the block.")
	}
	reproduced := "every block"
	if r.Fit.Misses > 0 {
		reproduced = "all but " + console.Thousands(console.Plural(r.Fit.Misses, "block"))
	}
	return append(lines,
		screen.Paint("A save does not record the order in which its chunks were decorated.", console.Faint),
		screen.Paint("The best order that hzsh found reproduces "+reproduced+" of this chunk.", console.Faint))
}

func (i *Inference) lines(screen console.Screen) []string {
	name := i.Feature
	if i.Evidence == Retraced {
		name = strings.Join(i.Path, " > ")
	}
	return []string{
		"Inferred, and not reproduced: if a feature placed it, that was most likely " + screen.Paint(outline.Short(name), console.Cyan) + ".",
		"  evidence: " + console.Safe(i.Text),
	}
}
