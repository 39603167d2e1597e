package scene

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/internal/geom"
)

// The measures of phones' own furniture, with some room.
const (
	maxStatusBarHeight = 62
	maxIndicatorZone   = 40
	maxPhoneWidth      = 500
	minKeys            = 9
)

// looksLikeChrome reports whether the layer is drawn by the device, not by the app.
func (l *Layer) looksLikeChrome() bool {
	screen := l.Screen.Root.Box
	if l.Screen.Loose || !l.HasBox {
		return false
	}
	low := l.Box.H <= maxStatusBarHeight
	atTop := low && l.Box.Bottom() <= screen.Y+maxStatusBarHeight+8
	named := l.Text == nil
	switch {
	case named && (l.Named.isAll(kindStatus|kindBar) || l.Named.Is(kindNotch)) && low && (atTop || l.holdsClock()):
		return true
	case named && (l.Named.isAll(kindHome|kindIndicator) || l.Named.isAll(kindHome|kindBar)) && low && l.TextCount == 0:
		return true
	case named && l.Named.Is(kindKeyboard):
		return l.looksLikeKeyboard(screen)
	case screen.W > maxPhoneWidth || screen.H < 1.3*screen.W:
		return false
	case atTop:
		return l.TextCount <= 4 && l.holdsClock() && l.wordless()
	}
	return l.looksLikeHomeIndicator(screen)
}

func (l *Layer) looksLikeKeyboard(screen geom.Rect) bool {
	if l.IsRoot() || l.Box.W < 280 || l.Box.H < 150 {
		return false
	}
	docked := l.Box.W >= screen.W-1 && geom.Near(l.Box.Bottom(), screen.Bottom(), maxIndicatorZone) && l.Box.H <= screen.H/2
	keys := l.keyCount()
	return docked || keys == l.TextCount || keys >= minKeys
}

func (l *Layer) looksLikeHomeIndicator(screen geom.Rect) bool {
	return l.TextCount == 0 && l.Box.H <= 6 && l.Box.W >= 100 && l.Box.W <= 160 &&
		l.Box.Y >= screen.Bottom()-maxIndicatorZone && math.Abs(l.Box.CenterX()-screen.CenterX()) <= 2
}

func (l *Layer) countTexts(matches func(characters string) bool) (count int32) {
	inside := l.Subtree()
	for i := range inside {
		if text := &inside[i]; text.Text != nil && text.TextCount > 0 && matches(strings.TrimSpace(text.Text.Characters)) {
			count++
		}
	}
	return count
}

func (l *Layer) holdsClock() bool { return l.TextCount > 0 && l.countTexts(isClock) > 0 }

// wordless allows the clock, a battery level and symbols.
func (l *Layer) wordless() bool {
	return l.TextCount == l.countTexts(func(text string) bool { return isClock(text) || strings.IndexFunc(text, unicode.IsLetter) < 0 })
}

func (l *Layer) keyCount() int32 {
	return l.countTexts(func(text string) bool { return len(text) <= utf8.UTFMax && utf8.RuneCountInString(text) == 1 })
}

func isClock(text string) bool {
	text = strings.TrimRight(text, " AaPpMm")
	colon := len(text) - 3
	return colon >= 1 && colon <= 2 && text[colon] == ':' && strings.Trim(text, "0123456789") == ":"
}

// InBarOver reports whether the layer is, or is part of, a bar that spans its screen along one edge,
// and that the content is not in. Content scrolls beneath such a bar.
func (l *Layer) InBarOver(content *Layer) bool {
	screen := l.Screen.Root.Box
	for at := l; !at.Holds(content); at = at.Parent {
		if at.Fixed || isTopBar(at.Box, screen) || isBottomBar(at.Box, screen) || isSideBar(at.Box, screen) {
			return true
		}
	}
	return false
}

// isTopBar allows for a status bar above it. What is deeper than a third of the screen is content.
func isTopBar(bar, screen geom.Rect) bool {
	return bar.W >= screen.W-1 && bar.Y <= screen.Y+maxStatusBarHeight && bar.H <= screen.H/3
}

// isBottomBar allows for a sheet, for the margins of a floating bar and for a home indicator below it.
func isBottomBar(bar, screen geom.Rect) bool {
	return bar.W >= 0.8*screen.W && bar.Bottom() >= screen.Bottom()-maxIndicatorZone && bar.H <= 0.9*screen.H
}

func isSideBar(bar, screen geom.Rect) bool {
	return bar.H >= 0.8*screen.H && bar.W <= 0.9*screen.W && (bar.X <= screen.X+1 || bar.Right() >= screen.Right()-1)
}
