"""Home-made terms that turn chatty, and returns policies, as (title, [(heading, text)]). No model learns from them."""

INFORMAL = {
    "pottery": ("en", "Terms and Conditions", [
        ("Booking", "Your booking is confirmed once we have received payment in full. All prices include VAT and materials."),
        ("Cancelling", "If you cancel at least seven days before the course begins, we will refund the fee. After that no refund is due."),
        ("Can't come?", "Life happens! A friend may take your place, and we'd love to meet them."),
        ("Holidays", "There are no classes in the school holidays, when the kiln and I both get a rest."),
        ("What to bring", "An old towel, an apron and a big smile. Short nails make the wheel a lot more fun."),
        ("What to bring", "There's always tea in the pot, and the bakery next door does wonderful buns."),
        ("Parking", "The yard is tiny, so the bus or your bike is your best bet."),
    ]),
    "dog sitter": ("en", "Our T&Cs", [
        ("Hello", "We adore dogs, and yours will be one of the family from the first sniff."),
        ("Fees", "Fees are payable in advance by bank transfer. We reserve the right to cancel a booking that has not been paid."),
        ("Packing", "Pack his usual food, a favourite blanket and that disgusting ball he loves."),
        ("Liability", "We are not liable for any loss or injury unless it is caused by our negligence. You remain liable for damage caused by your dog."),
        ("Muddy paws", "We go out whatever the weather, so expect a happy and rather grubby dog."),
        ("Girls in season", "Sorry, ladies, you'll have to sit this one out. It sends the boys wild."),
    ]),
    "yoga": ("de", "AGB", [
        ("Anmeldung", "Die Anmeldung ist verbindlich. Die Kursgebühr ist vor Kursbeginn fällig und enthält die gesetzliche Umsatzsteuer."),
        ("Rücktritt", "Bis sieben Tage vor Kursbeginn ist der Rücktritt kostenlos. Danach wird die Gebühr nicht erstattet."),
        ("Keine Zeit?", "Schick doch deine beste Freundin, wir freuen uns über jedes neue Gesicht!"),
        ("Ferien", "In den Schulferien rollen auch wir die Matte ein und fahren ans Meer."),
        ("Das brauchst du", "Dicke Socken, eine Decke und gute Laune. Am wohlsten fühlst du dich mit leerem Magen."),
        ("Das brauchst du", "Tee steht immer bereit, und hinterher bleibt oft noch Zeit zum Plaudern."),
    ]),
    "farm": ("de", "Unsere Buchungsbedingungen", [
        ("Herzlich willkommen", "Schön, dass ihr zu uns auf den Hof kommt! Damit alle eine gute Zeit haben, gibt es ein paar Dinge zu wissen."),
        ("Zahlung", "Mit der Buchung wird eine Anzahlung von 20 % fällig. Der Restbetrag ist spätestens bei der Anreise zu zahlen."),
        ("Unsere Tiere", "Die Ziegen betteln zwar sehr überzeugend, vertragen aber weder Brot noch Kekse."),
        ("Haftung", "Für mitgebrachte Sachen haften wir nur bei Vorsatz und grober Fahrlässigkeit. Eltern sind für ihre Kinder verantwortlich."),
        ("Gummistiefel", "Bei uns wird es matschig, also packt die ältesten Hosen ein, die ihr finden könnt."),
        ("Frühstück", "Eier gibt es morgens frisch aus dem Stall, solange die Hühner Lust haben."),
    ]),
    "returns": ("en", "Returns", [
        ("Changed your mind?", "Not quite right? You've got 30 days to get it back to us, tags and all."),
        ("How it works", "Print the label, stick it on the box and drop it at any post office."),
        ("Your money", "We'll refund your card within five days of the parcel landing with us."),
    ]),
    "shipping and returns": ("en", "Shipping & Returns", [
        ("Shipping", "We roast on Mondays and post on Tuesdays, so your beans are always fresh."),
        ("Returns", "Coffee is food, so we can't take it back once the bag is open."),
        ("Returns", "If we sent the wrong thing, tell us within 7 days and we will replace it or refund you."),
    ]),
    "retoure": ("de", "Rückgabe & Umtausch", [
        ("Gefällt nicht?", "Kein Ding, du hast 30 Tage Zeit, es dir anders zu überlegen."),
        ("So geht's", "Etikett ausdrucken, aufs Paket kleben und ab damit zur Post."),
        ("Dein Geld", "Den Kaufpreis erstatten wir, sobald die Ware wieder bei uns ist."),
    ]),
}  # fmt: skip
