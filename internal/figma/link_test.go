package figma_test

import (
	"math/rand"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/figma"
)

const (
	mainKey   = "Ab1Cd2Ef3Gh4Ij5Kl6Mn7O"
	branchKey = "Zz9Yy8Xx7Ww6Vv5Uu4Tt3S"
)

var pastedLinks = map[string]figma.Link{
	"https://www.figma.com/design/" + mainKey + "/Shop?node-id=12-345&t=abc-0":                         {FileKey: mainKey, NodeID: "12:345"},
	"https://www.figma.com/file/" + mainKey + "/Shop?type=design&node-id=12%3A345":                     {FileKey: mainKey, NodeID: "12:345"},
	"https://figma.com/design/" + mainKey:                                                              {FileKey: mainKey, NodeID: ""},
	"figma.com/board/" + mainKey + "/Ideas?node-id=":                                                   {FileKey: mainKey, NodeID: ""},
	" <HTTPS://WWW.FIGMA.COM/Design/" + mainKey + "/Shop?Node-Id=1-2>\r\n":                             {FileKey: mainKey, NodeID: "1:2"},
	"www.figma.com/design/" + mainKey + "/50%-off?m=dev&amp;node-id=1-2#77":                            {FileKey: mainKey, NodeID: "1:2"},
	"https://www.figma.com/design/" + mainKey + "/My shop?node-id=1:2.":                                {FileKey: mainKey, NodeID: "1:2"},
	"figma://file/" + mainKey + "/Shop?node-id=1-2":                                                    {FileKey: mainKey, NodeID: "1:2"},
	"https://www.figma.com/design/" + mainKey + "/branch/" + branchKey + "/Shop?node-id=1-2":           {FileKey: branchKey, NodeID: "1:2"},
	"https://www.figma.com/design/" + mainKey + "/branch?node-id=1-2":                                  {FileKey: mainKey, NodeID: "1:2"},
	"https://www.figma.com/proto/" + mainKey + "/Shop?starting-point-node-id=3%3A4":                    {FileKey: mainKey, NodeID: "3:4"},
	"https://www.figma.com/proto/" + mainKey + "/S?starting-point-node-id=3%3A4&node-id=5-6":           {FileKey: mainKey, NodeID: "5:6"},
	"https://embed.figma.com/design/" + mainKey + "/Shop?node-id=1-2&embed-host=share":                 {FileKey: mainKey, NodeID: "1:2"},
	"https://www.figma.com/design/" + mainKey + "/Shop?node-id=I7-80;1-10;1-3":                         {FileKey: mainKey, NodeID: "I7:80;1:10;1:3"},
	"https://www.figma.com/design/" + mainKey + "/Shop?node-id=I7%3A80%3B1%3A10":                       {FileKey: mainKey, NodeID: "I7:80;1:10"},
	"https://figma.com/embed?url=https%3A%2F%2Ffigma.com%2Ffile%2F" + mainKey + "%3Fnode-id%3D1%253A2": {FileKey: mainKey, NodeID: "1:2"},
	"https://figma.com/embed?url=https://figma.com/file/" + mainKey + "/S?type=design&node-id=1-2":     {FileKey: mainKey, NodeID: "1:2"},
	`<iframe width="800" src="https://embed.figma.com/design/` + mainKey + `?node-id=1-2"></iframe>`:   {FileKey: mainKey, NodeID: "1:2"},
	"[Shop](https://www.figma.com/design/" + mainKey + "/Shop-(new)?node-id=1-2)":                      {FileKey: mainKey, NodeID: "1:2"},
	"@https://www.figma.com/design/" + mainKey + "/Shop?node-id=1-2":                                   {FileKey: mainKey, NodeID: "1:2"},
	"(figma.com/design/" + mainKey + "?node-id=1-2).":                                                  {FileKey: mainKey, NodeID: "1:2"},
}

func TestParseLinkReadsWhatDesignersPaste(t *testing.T) {
	for pasted, want := range pastedLinks {
		got, err := figma.ParseLink(pasted)
		require.NoError(t, err, pasted)
		assert.Equal(t, want, got, pasted)
		assert.True(t, figma.LooksLikeLink(pasted), pasted)
	}
}

func TestParseLinkSaysWhatIsWrong(t *testing.T) {
	for pasted, hint := range map[string]string{
		"":                                       "not a link to figma.com",
		"https://notfigma.com/design/" + mainKey: "not a link to figma.com",
		"https://figma.com.example.org/design/" + mainKey:              "not a link to figma.com",
		"https://figma.com@example.org/design/" + mainKey:              "not a link to figma.com",
		"https://figma.com/embed?url=https://example.org/f/" + mainKey: "not a link to figma.com",
		"https://www.figma.com/files/recent":                           "names no file",
		"https://www.figma.com/design/Ab1Cd2":                          "cut short",
		"https://www.figma.com/community/file/1234567890":              "Community",
		"https://www.figma.com/design/" + mainKey + "?node-id=header":  `"header"`,
	} {
		_, err := figma.ParseLink(pasted)
		require.EqualError(t, err, "Invalid Figma URL", pasted)
		assert.Contains(t, apperr.From(err).Hint, hint, pasted)
	}
}

func TestFileNamesAreNotLinks(t *testing.T) {
	for _, name := range []string{"home.json", "figma.com.json", "./figma.com/home.json", "sample", "-"} {
		assert.False(t, figma.LooksLikeLink(name), name)
	}
}

func TestValidNodeID(t *testing.T) {
	for id, want := range map[string]bool{
		"2:28": true, "I9:160;2:23": true, "I1:2;3:4;5:6": true,
		"": false, "2-28": false, "2:": false, "a:b": false, "I2:28": false, "1:2;3:4": false, "1:2,3:4": false, "1:2\n": false, "1:2:3": false,
	} {
		assert.Equal(t, want, figma.ValidNodeID(id), id)
	}
}

func TestMangledLinksGiveAValidLinkOrAnError(t *testing.T) {
	const splices = "%/?&=;:-#@I0 \x00\xffİ"
	for pasted := range pastedLinks {
		random := rand.New(rand.NewSource(int64(len(pasted))))
		for i := 0; i < 500; i++ {
			cut, splice := random.Intn(len(pasted)), random.Intn(len(splices))
			mangled := pasted[:cut] + splices[splice:splice+1] + pasted[cut+random.Intn(len(pasted)-cut):]
			link, err := figma.ParseLink(mangled)
			if err != nil {
				require.True(t, apperr.Is(err, apperr.Invalid), mangled)
				continue
			}
			again, err := figma.ParseLink(link.URL())
			require.NoError(t, err, mangled)
			require.Equal(t, link, again, mangled)
		}
	}
}
