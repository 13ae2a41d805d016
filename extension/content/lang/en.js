/** English words by which a page is recognised before anything is sent. `boot/words.js` says what each is for. */

klauselWords.add({
  terms:
    /\bterms ?(?:and|&|\+)? ?conditions?\b|\b(?:terms|conditions) ?of ?(?:\w+ (?:and |& )?)?(?:use|services?|sale|purchase|business|booking|hire|trade|carriage)\b|\bterms\b(?! of)|\bts? ?(?:and|&) ?cs?\b|\b(?:gtcs?|tos)\b|\b(?:booking|general|trading) conditions\b|\b(?:user|customer|subscri(?:ber|ption)|services?|membership|purchase) agreement\b|^(?:legal|conditions)$/,
  withdrawal:
    /\bright (?:of|to) (?:withdraw(?:al)?|cancel(?:lation)?|revocation)\b|\b(?:cancell?ation|withdrawal|revocation) (?:polic(?:y|ies)|rights?|notice|instructions?)\b/,
  returns:
    /\b(?:returns?|refunds?|exchanges?) ?polic(?:y|ies)\b|^(?:\S+(?:,| and| &)? ){0,2}(?:returns|refunds)(?:(?:,| and| &)? (?:refunds?|exchanges?|shipping|delivery|cancellations?|warranty)){0,2}$/,
  beforeName: /^(?:our|the|general|standard|(?:web)?site|and|returns?|refunds?)$/,
  afterName: /^(?:for|of|and)$/,
  beforeOwner: /^of /,
  aboutTerms:
    /\b(?:new(?! york| zealand)|chang\w+|updat(?:es?|ing)|template|sample|draft|generator|guide to|glossary|search|tax|write|court|judge|ruling|lawsuit|explained|is|are|how|why|what|re|fwd?)\b/,
  otherDocument: /\blicen[cs]e\b|\bact \d{4}\b|\bu\.s\. code\b|\bregulations \d{4}\b|\bemployment\b|wikipedia/,
  selfReference: /\b(?:these|the following) (?:\w+ )?(?:terms|conditions)\b/,
  legal:
    /these terms|this agreement|you agree|reserves? the right|liable|liability|warranties|governed by|jurisdiction|indemnif|arbitrat|(?:sole|our|its) discretion|legally binding|bound by|breach|terminate|termination|statutory|the contract|this contract|right to cancel|right of withdrawal|withdrawal period|cancellation period|reimburse|negligen|not (?:be )?responsible|refundable|without (?:prior )?notice|you acknowledge|you may not|you must|entitled to|obligation|full refund|will refund|refunded|applicable law|hereby|shall be|shall not|subject to change|these (?:\w+ )?conditions|restocking|original (?:condition|packaging)|for a refund|refund request|store credit|return (?:shipping|postage)|be returned|accept returns|final sale|sales are final/,

  mailbox: /\b(?:inbox|webmail|gmail|chatgpt|chatbot)\b|^(?:mail|owa|outlook|chat)$/,
  mailButton: /reply|forward/,
  messageHeader: /^(?:from:.*@|subject:|you said:)/,
  account: /^(?:my[- ]?|your )?(?:account|orders)$|^(?:log-?[io]n|sign-?in|password)$/,
  articleStep: /^(?:wiki|news|tags?|search|forum|blob|questions|issues|threads?)$/,
  orderDetails:
    /^(?:your )?(?:(?:shipping|billing|delivery) address|order summary|(?:ship|bill|deliver) to)\b|^your details/,
  ownDetails:
    /^(?:hi|hello|dear) (?!and\b|there\b|customer|visitor|user|guest|member|valued)[a-z]|\b(?:order|customer|account|invoice) (?:#|(?:number|no\.):? ?#?)\w{0,4}-?\d|^(?:(?:order|customer|policy) number|policyholder):?$|\b(?:signed|logged) in as\b|^we(?: have|['’]ve)? received your\b/,

  cart: /(?:(?:your|my|secure|the) )?(?:(?:shopping ?)?(?:cart|basket)|check ?outs?|(?:your|my|shopping) bag|(?:review|confirm|complete) (?:your )?order)(?: (?:items?|page|confirm\w*|payment|shipping|step))?/,
  order: /(?:(?:your|my) )?order/,
  orderButton:
    /(?:place|submit|complete|confirm) (?:\w+ )?(?:order|purchase|booking)|confirm (?:and|&) pay|obligation to pay|^pay(?: now)?(?: ?[€£$\d(]|$)/,
  buyButton: /\b(?:buy|order|book|pay|purchase)\b/,
  onwardButton: /\b(?:continue|next|proceed|submit)\b/,
  otherFormsButton: /^(?:\S+ )?(?:review$|comment|regist|sign.?up)/,
  closeButton: /\b(?:close|dismiss)\b|^(?:back|cancel)$/,
  assent: /accept|agree|have read|acknowledge/,
  privacy: /privacy|cookie/,
  link: /term|condition|\bts?\W{1,3}(?:and )?cs?\b|\b(?:tos|tac|gtc)|agreement|legal|withdraw|cancel|revo|return|refund|shipping|delivery|postage/,
  rules: /\b(?:polic(?:y|ies)|rules|contract)\b/,
  extra: /newsletter|loyalty|rewards|sweepstake|gift card|insurance|protection plan|text messages|\bsms\b/,
  labelWord: /^(?:polic|info|cost|rate|charge|time|handling|payment|right|notice|instruction|exchange|affiliate|here)/,
  addressWord:
    /^(?:(?:shopping)?cart|shopping|bag|basket|checkouts?|page|confirm\w*|payment|step|account|log(?:in|out)|order|products?|collections|blog|wiki|php|html?|aspx?|jsp|pdf)$/,
});
