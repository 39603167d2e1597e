// Package rules holds the lint rules, one to a file.
package rules

import "github.com/handofflint/handofflint/internal/audit"

// All lists the rules. Findings of one severity are reported in this order.
func All() []*audit.Rule {
	return []*audit.Rule{
		insufficientContrast,
		nonTextContrast,
		clippedText,
		overlappingText,
		coveredLayer,
		unevenPeers,
		missingAutoLayout,
		fragileText,
		emptyContainer,
		smallTarget,
		smallText,
		missingState,
		competingPrimaryActions,
		offGridSpacing,
		manualRule,
		rawColor,
		rawTextStyle,
		rawEffect,
		nearDuplicateColor,
		mixedFonts,
		detachedInstance,
		repeatedStructure,
		emptyLayerName,
		defaultLayerName,
		duplicateName,
		hiddenTopLevelLayer,
		hiddenNestedLayer,
		svgExportContent,
		absolutePositionedSVGChild,
		rasterBelowMinScale,
		misspelling,
		placeholderText,
	}
}

// Find returns the rule with the id, or nil.
func Find(id string) *audit.Rule {
	for _, rule := range All() {
		if rule.ID == id {
			return rule
		}
	}
	return nil
}
