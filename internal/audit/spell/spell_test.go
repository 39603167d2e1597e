package spell

import (
	"fmt"
	"math/rand"
	"os"
	"sort"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// found lists the typos of a screen as "word>correction".
func found(own []string, texts ...string) (typos []string) {
	for _, typo := range NewChecker(own).Check(texts) {
		typos = append(typos, typo.Word+">"+typo.Correction)
	}
	return typos
}

func inEnglishScreen(text string) []string {
	return found(nil, "Settings", "Your recent orders", "Add a new card", "Sign out", text)
}

func TestFindsTypos(t *testing.T) {
	for text, want := range map[string]string{
		"Enter your pasword":          "pasword>password",
		"Shiping address":             "Shiping>Shipping",
		"Order submited":              "submited>submitted",
		"Appply the code":             "Appply>Apply",
		"Paymnet":                     "Paymnet>Payment",
		"CONFRIM ORDER":               "CONFRIM>CONFIRM",
		"Fresh Vegitables":            "Vegitables>Vegetables",
		"Daily Exersice":              "Exersice>Exercise",
		"Open the calender":           "calender>calendar",
		"Dont have an account?":       "Dont>Don't",
		"Loadng...":                   "Loadng>Loading",
		"The custmer’s note":          "custmer’s>customer’s",
		"Save/Cancle":                 "Cancle>Cancel",
		"Track your\ndelivry":         "delivry>delivery",
		"Pick teh date":               "teh>the",
		"See your ntoifications here": "ntoifications>notifications",
		"An unconditinel refund":      "unconditinel>unconditional",
		"Deails":                      "Deails>Details",
		"Past Ordexs":                 "Ordexs>Orders",
		"Clear your esarch":           "esarch>search",
	} {
		assert.Equal(t, []string{want}, inEnglishScreen(text), text)
	}
}

func TestLeavesCleanCopyAlone(t *testing.T) {
	for _, text := range []string{
		"Your favourite colour, or your favorite color", "We’ll email you when it’s ready", "The café’s crème brûlée",
		"Hi, Marit", "Dr. Hazle", "Reviewed by Mailin", "Send the parcel to Geen before noon", "12 Chaten Street", "Defne Yilmaz",
		"Pay with Klarna or Venmo", "Chicken tikka with naan", "Tagliatelle al tartufi", "Wishlist and waitlist",
		"Snoozable reminders", "Open your moneybox", "Finishr™", "IBAN, CVV and ACCT", "3 pcs, 250 kcal",
		"See www.exampel.com/setings", "helo@exampel.com", "@desing #freinds", "userNmae", "order_stauts", "{{frist}}", "recipt.pdf",
		"getPasword()", "4adress", "Manage your subscripti…", "Notifica-\ntions", "Sooo goood", "Rockin’ and rollin’ and shoppin’",
		"Lorem ipsum dolor sit amet", "Nulla facilisi, aenean commodo porta", "Привет, мир", "设置", "\ue001", "", "   ",
	} {
		assert.Empty(t, inEnglishScreen(text), text)
	}
}

func TestLeavesOtherLanguagesAlone(t *testing.T) {
	for _, screen := range [][]string{
		{"Inicio", "Perfil", "Favoritos", "Notificaciones", "Cancelar", "Total", "Mi cuenta", "Información personal"},
		{"Anmelden", "Profil", "Adresse", "Kalender", "Kontakt", "Start", "Passwort vergessen?"},
		{"Accueil", "Adresse", "Paiement", "Messages", "Notifications", "Mon compte", "Confirmer", "Exemple"},
		{"Beranda", "Kategori", "Profil", "Transaksi", "Promo", "Lihat semua", "Notifikasi", "Total", "Voucher"},
		{"Continuar", "Email", "Contraseña"},
		{"Entrar", "Senha", "Comercial", "Profissional", "Login", "Cadastro"},
		{"Home", "Adres", "Producten", "Zoeken", "Contact", "Succes", "Winkelwagen"},
	} {
		assert.Empty(t, found(nil, screen...), screen[0])
	}
}

func TestJudgesEachTextOfAMixedScreen(t *testing.T) {
	assert.Equal(t, []string{"pasword>password"},
		found(nil, "Anmelden", "Profil", "Einstellungen", "Warenkorb", "Bestellungen", "Abmelden", "Please enter your pasword"))
	assert.Empty(t, inEnglishScreen("Ihre Adresse wurde erfolgreich gespeichert"))
}

func TestAListOfNamesDoesNotHideATypo(t *testing.T) {
	assert.Equal(t, []string{"Contcts>Contacts"}, found(nil, "Contcts", "Budi Santoso", "Siti Rahayu", "Agus Wibowo", "Search"))
}

func TestAScreenOfNothingButTypos(t *testing.T) {
	assert.Equal(t, []string{"Recieve>Receive", "Paymnet>Payment", "Setings>Settings"}, found(nil, "Recieve", "Paymnet", "Setings"))
}

func TestOwnWords(t *testing.T) {
	text := "Your savr and your Walet's two walets"
	assert.Contains(t, found(nil, "Your walets"), "walets>wallets")
	assert.Empty(t, found([]string{" Savr-WALET "}, text))
}

func TestKnown(t *testing.T) {
	for word, want := range map[string]bool{
		"Colour": true, "DON’T": true, "London's": true, "zygote": true, "Café": true, "a": true,
		"recieve": false, "wich": false, "": false, "a 1": false, strings.Repeat("z", 500): false,
	} {
		assert.Equal(t, want, Known(word), word)
	}
}

func TestEveryListedWordIsFound(t *testing.T) {
	for _, words := range []list{commonWords, rareWords, knownTypos} {
		lines := strings.Split(strings.TrimSuffix(string(words), "\n"), "\n")
		require.True(t, sort.SliceIsSorted(lines, func(i, j int) bool {
			a, b := strings.IndexByte(lines[i], ' '), strings.IndexByte(lines[j], ' ')
			return a < b || a == b && lines[i] < lines[j]
		}))
		for i := len(lines) - 1; i >= 0; i -= 1 + i%97 {
			parts := strings.SplitN(lines[i], " ", 2)
			require.Equal(t, parts[1], words.value(parts[0]))
		}
	}
}

func TestListsAreGeneratedFromTheCurrentSources(t *testing.T) {
	for _, name := range []string{"generate/interface.txt", "generate/accepted.txt"} {
		source, err := os.ReadFile(name)
		require.NoError(t, err)
		for _, line := range strings.Split(string(source), "\n") {
			for _, word := range strings.Fields(strings.SplitN(line, "#", 2)[0]) {
				assert.True(t, Known(word), "%s: run go generate", word)
			}
		}
	}
}

func TestMostSlipsInEverydayWordsAreMended(t *testing.T) {
	random, tried, mended := rand.New(rand.NewSource(1)), 0, 0
	for _, line := range strings.Split(string(commonWords), "\n") {
		word := strings.TrimSuffix(line, " 1")
		if word == line || len(word) < 6 || random.Intn(5) > 0 {
			continue
		}
		i := 1 + random.Intn(len(word)-3)
		typed := [...]string{
			word[:i] + word[i+1:], word[:i+1] + word[i:], word[:i] + word[i+1:i+2] + word[i:i+1] + word[i+2:],
		}[random.Intn(3)]
		if !Known(typed) {
			tried++
			if typos := inEnglishScreen("Check the " + typed); len(typos) == 1 && typos[0] == typed+">"+word {
				mended++
			}
		}
	}
	assert.Greater(t, float64(mended), 0.9*float64(tried), "%d of %d", mended, tried)
}

func TestAnyTextIsSafe(t *testing.T) {
	pieces := []string{"a", "teh", "Z", "'", "’", "s", " ", "\n", ".", "-", "…", "é", "\u0301", "\u00ad", "\xff", "İ", "K", "/", "(", "1", "😀", "\x00"}
	random := rand.New(rand.NewSource(2))
	for i := 0; i < 5000; i++ {
		var text strings.Builder
		for n := random.Intn(12); n > 0; n-- {
			text.WriteString(pieces[random.Intn(len(pieces))])
		}
		for _, typo := range NewChecker(nil).Check([]string{text.String()}) {
			require.Contains(t, text.String(), typo.Word)
			require.NotEqual(t, typo.Word, typo.Correction)
		}
	}
}

func nonsense(words int) string {
	random := rand.New(rand.NewSource(3))
	var text strings.Builder
	for i := 0; i < words; i++ {
		for n := 0; n < 4; n++ {
			text.WriteString(string("bcdfglmprst"[random.Intn(11)]) + string("aeiou"[random.Intn(5)]))
		}
		text.WriteByte(' ')
	}
	return text.String()
}

func TestPastTheLimitWellKnownTyposAreStillFound(t *testing.T) {
	checker := NewChecker(nil)
	checker.guesses = maxGuesses
	assert.False(t, checker.Exhausted())
	assert.Equal(t, []Typo{{0, "recieve", "receive"}}, checker.Check([]string{"You will recieve the parcel with your next delivry of the week"}))
	assert.True(t, checker.Exhausted())
}

func TestTooMuchTextIsSaidToBeUnread(t *testing.T) {
	checker := NewChecker(nil)
	assert.Len(t, checker.Check([]string{"Your adress", strings.Repeat("a ", maxBytes/2)}), 1)
	assert.True(t, checker.Exhausted())
}

func BenchmarkUnknownWords(b *testing.B) {
	for _, words := range []int{100, 1000} {
		texts := []string{nonsense(words)}
		b.Run(fmt.Sprint(words), func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				NewChecker(nil).Check(texts)
			}
		})
	}
}

func BenchmarkCleanCopy(b *testing.B) {
	for _, count := range []int{100, 1000} {
		texts := make([]string, count)
		for i := range texts {
			texts[i] = fmt.Sprint("You will not be charged until you confirm order ", i)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				NewChecker(nil).Check(texts)
			}
		})
	}
}
