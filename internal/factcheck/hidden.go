package factcheck

import (
	"fmt"

	"github.com/handofflint/handofflint/internal/factcheck/wording"
	"github.com/handofflint/handofflint/internal/scene"
)

// showsAnything is false of a layer that is hidden, empty or covered. What lies below the fold is a scroll away, and counts.
func (s *screen) showsAnything(l *scene.Layer) bool {
	shows, known := s.shows[l]
	if known {
		return shows
	}
	switch {
	case l.Concealed || l.Text != nil && !l.HasText():
	case isPage(l):
		shows = true
	case l.Sight().CoveredBy == nil:
		shows = !l.IsContainer() || l.Paints() || len(l.Effects) > 0
		fallthrough
	default:
		for i := 0; i < len(l.Kids) && !shows; i++ {
			shows = s.showsAnything(l.Kids[i])
		}
	}
	s.shows[l] = shows
	return shows
}

// whyUnseen says why a person sees nothing of the layer, or is empty.
func (s *screen) whyUnseen(l *scene.Layer) string {
	switch {
	case s.showsAnything(l):
		return ""
	case l.Off():
		return fmt.Sprintf("%s is hidden", called(l))
	case l.Concealed:
		hider := l.Parent
		for !hider.Off() {
			hider = hider.Parent
		}
		return fmt.Sprintf("%s is inside the hidden layer %s (%s)", called(l), called(hider), hider.ID)
	case l.Sight().CoveredBy != nil:
		cover := l.Sight().CoveredBy
		return fmt.Sprintf("%s lies wholly under the opaque layer %s (%s)", called(l), called(cover), cover.ID)
	}
	return fmt.Sprintf("%s is empty: nothing in it can be seen", called(l))
}

// whyQuotesUnseen catches a claim that cites a frame for the words of a text that is hidden in it.
func (cl *claim) whyQuotesUnseen() string {
	subjects := cl.Subjects()
	if len(subjects) == 0 || cl.cited.Text != nil {
		return ""
	}
	q, x := subjects[0], cl.copy()
	if len(cl.meant(q)) > 0 || wording.Fold(cl.cited.Name) == q.Folded {
		return ""
	}
	for _, l := range nearest(cl.cited, x.search(x.unseen, q.Folded)) {
		if cl.cited.Holds(l) && x.said[l] == q.Folded {
			return cl.whyUnseen(l)
		}
	}
	return ""
}
