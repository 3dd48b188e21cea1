package console

import "strings"

// A Branch is a line of text, with those that hang from it.
type Branch struct {
	Text     string
	Branches []Branch
}

// Tree draws each root with its branches, a line for each.
func (s Screen) Tree(roots ...Branch) string {
	var text strings.Builder
	var draw func(b Branch, lead, indent string)
	draw = func(b Branch, lead, indent string) {
		text.WriteString(s.Paint(lead, Faint) + b.Text + "\n")
		for i, child := range b.Branches {
			if i < len(b.Branches)-1 {
				draw(child, indent+"├─ ", indent+"│  ")
			} else {
				draw(child, indent+"└─ ", indent+"   ")
			}
		}
	}
	for _, root := range roots {
		draw(root, "", "")
	}
	return text.String()
}
