package figma

// DecodeInParts forces the number of parts that are decoded side by side.
var DecodeInParts = decode
