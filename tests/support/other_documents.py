"""Pages that read like terms and are none, as (title, markup). No model learns from them."""

from support import markup
from support.own_terms import TERMS

GERMAN, ENGLISH = markup.article(TERMS["de"], "de"), markup.article(TERMS["en"], "en")
DRAFT = {language: markup.article(terms, language).replace("h1>", "h3>") for language, terms in TERMS.items()}


def prose(*texts):
    return "".join(f"<p>{text}</p>" for text in texts)


STATUTE_DE = prose(
    "(1) Wer eine Sache im Fernabsatz veräußert, hat dem Verbraucher die Angaben nach Absatz 2 vor Abgabe der Vertragserklärung zur Verfügung zu stellen.",
    "(2) Die Vorschriften dieses Untertitels sind auf Verträge nach Absatz 1 Satz 2 Nummer 3 nicht anzuwenden, soweit der Schuldner die Leistung verweigern kann.",
    "(3) Bestimmungen in Allgemeinen Geschäftsbedingungen, die von den Absätzen 1 und 2 zum Nachteil des Verbrauchers abweichen, sind unwirksam.",
    "(4) Der Gläubiger kann Schadensersatz verlangen, wenn er dem Schuldner erfolglos eine angemessene Frist bestimmt hat. Absatz 3 gilt entsprechend.",
)
STATUTE_EN = prose(
    "(1) Every contract to supply goods is to be treated as including a term that the goods are as the trader described them.",
    "(2) Subsection (1) does not apply to a contract of a kind listed in paragraph 4 of Schedule 2, unless regulations provide otherwise.",
    "(3) A term of a contract is not binding on the consumer to the extent that it would exclude the liability of the trader under subsection (1).",
    "(4) The Secretary of State may by regulations amend the period in subsection (2), and the trader must bear any reasonable costs.",
)
LICENCE = prose(
    "Anyone who obtains this software may use, copy, change and redistribute it, in source or binary form, provided that all copies carry the copyright notice above.",
    "Each contributor grants you a worldwide, royalty-free patent license to make and sell derivative works, and to sublicense them under this license.",
    "The software is provided as is, without warranty of any kind. In no event shall the copyright holders be liable for any claim or damages.",
)
EMPLOYMENT = prose(
    "1. Your employment begins on 1 March. The first six months are a probationary period, in which either party may give one week's notice.",
    "2. Your salary is £32,000 a year, payable monthly in arrears. The Employer may deduct any sums that the Employee owes.",
    "3. You are entitled to 25 days of holiday. Overtime is not paid, and sick pay is limited to the statutory amount.",
    "4. This agreement is governed by the law of England and Wales, and its courts have exclusive jurisdiction.",
)
NEWS = prose(
    "Streamly has changed its terms of service so that customers may no longer bring a class action, the company said on Tuesday.",
    "Under the new terms, any dispute must be resolved by binding arbitration, and subscriptions renew automatically unless they are cancelled.",
    "Critics said the change was buried in an email. A spokeswoman told reporters that users could opt out within 30 days.",
)
ADVICE = prose(
    "Viele Onlinehändler verwenden Klauseln, die vor Gericht nicht halten. Wir zeigen, welche Fehler besonders häufig zu Abmahnungen führen.",
    "Ein Beispiel ist die Klausel, nach der Mängel sofort anzuzeigen sind. Der BGH hat entschieden, dass sie gegenüber Verbrauchern unwirksam ist.",
    "Auch die Haftung darf nicht vollständig ausgeschlossen werden. Unser Tipp: Lassen Sie die Texte von einem Anwalt prüfen.",
)

OTHER_DOCUMENTS = {
    "statute": ("§ 312z BGB - Einzelnorm", f"<h1>§ 312z Widerrufsrecht</h1>{STATUTE_DE}"),
    "untitled statute": ("", STATUTE_DE * 4),
    "act": ("Fair Sales Act 2019", f"<h1>Fair Sales Act 2019</h1><h2>Right to cancel</h2>{STATUTE_EN}"),
    "untitled act": ("", STATUTE_EN * 4),
    "licence": ("tea/LICENSE at main", f"<h2>Terms and Conditions</h2>{LICENCE * 3}"),
    "untitled licence": ("", LICENCE),
    "employment": ("Contract", f"<h1>Terms and Conditions of Employment</h1>{EMPLOYMENT}"),
    "untitled employment": ("", EMPLOYMENT),
    "news": ("Streamly Rewrites Terms of Service", f"<h1>Streamly Rewrites Terms of Service</h1>{NEWS}"),
    "advice": ("AGB im Onlineshop: die häufigsten Fehler", f"<h1>AGB im Onlineshop</h1>{ADVICE}"),
    "chat": ("AGB für Teeladen", prose("Schreib mir bitte AGB für meinen Teeladen.", "Gern, hier ist ein Entwurf:") + DRAFT["de"]),
    "English chat": ("Tea shop terms", "<h5>You said:</h5>" + prose("my shop needs legal stuff") + DRAFT["en"] + prose("Would you like me to add a returns section?")),
    "webmail": ("Inbox (3) - jo@post.test", ENGLISH),
    "untitled webmail": ("Post", f'<ul><li><a href="#i">Posteingang (2)</a><li><a href="#t">Papierkorb</a></ul>{GERMAN}'),
    "account": ("Northlight Tea", "<h1>My subscription</h1>" + prose("Your subscription renews automatically on 1 May unless you cancel it before then. We will charge the card on file.", "You may cancel at any time. Fees already paid are not refundable, and access ends with the billing period.")),
    "login": ("AGB", "<h1>Anmelden</h1>" + prose("Bitte melden Sie sich an, um fortzufahren.", "Mit der Anmeldung akzeptieren Sie unsere AGB und bestätigen, dass Sie die Widerrufsbelehrung gelesen haben.")),
    "not found": ("Terms and Conditions", "<h1>Page not found</h1>" + prose("We are sorry, but the page that you have requested is no longer available. Please contact us if you need help with your order.")),
}  # fmt: skip
