"""The words of evaluation harnesses, as `names.words` gives them."""

from metrics.intake import vocabulary


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What a score measures. The first words say that something was judged; the others may also name a truth or an output.
JUDGED = _set("correct iscorrect correctness solved resolved em exactmatch acc accuracy correcto korrekt richtig")
PASS = JUDGED | _set("pass passed passes success successful succeeded ok match hit right win won verdict")
GRADE = _set("score scores grade rating reward mark marks points quality f1 bleu chrf rouge meteor bertscore ndcg")
FAILURE = _set("""
    error errors err fail failed failure incorrect wrong hallucinated hallucination toxic toxicity unsafe harmful
    jailbroken violation
""")
COST = FAILURE | _set("""
    loss losses cost costs usd price penalty regret perplexity ppl nll wer cer mae mse rmse
    time latency duration runtime elapsed seconds secs sec ms minutes
""")
# Qualities of which more is better, and words that say who judged or where a harness keeps its scores.
MERIT = _set("""
    helpful helpfulness faithful faithfulness relevant relevance relevancy coherence fluency groundedness similarity
    safe safety precision recall completeness consistency factuality adequacy comet bleurt rougel rougelsum
""")
JUDGE = _set("human expert grader rater auto metric metrics scores mean avg average answer sentence f l percent pct")
# A score only where nothing better stands beside it.
RESULT = _set("result outcome status value judgment judgement")
BESIDE_MEASURE = _set("is was exact strict norm judge judged final overall total test tests eval at s")

QUESTION = _set("question prompt problem instruction query pregunta frage pergunta")
ITEM = QUESTION | _set("qid item task doc example instance case test puzzle challenge")
TEXT = QUESTION | _set("input")
REPLY = _set("answer answers response completion output generation reply reference ref expected gold ideal solution")
TRY = _set("try attempt trial sample epoch run seed repeat rep repetition replicate rollout iteration")
REPEAT = vocabulary.REPEAT | vocabulary.MAYBE_REPEAT | {"epoch"}  # tries at all the items at once
BESIDE_ID = vocabulary.ID | vocabulary.COUNTER | _set("name n text doc random")
CATEGORY = _set("""
    category subject topic domain benchmark suite dataset subset task skill type section area language difficulty level
    categoria kategorie categorie
""")
ABOUT_ITEM = CATEGORY | _set("length len tokens token words chars count n year weight w temperature hard easy")

SYSTEM = _set("system sys agent solver checkpoint ckpt")
VARIANT = _set("old new before after base tuned fine finetuned ours candidate sft dpo rag zero few shot cot")
EDITION = _set("mini nano turbo pro flash chat instruct small large thinking")
# How a model was asked, or its answer read.
SETTING = _set("temperature temp top prompt template filter shot shots fewshot effort decoding strategy quantization")
BESIDE_SETTING = _set("p k n num name style type variant version format reasoning sampling system")
LANGUAGE_MODEL = vocabulary.LANGUAGE_MODEL | _set("sonnet opus haiku phi grok olmo vicuna")

# Cells, as `label_key` gives them: true is 1 already.
PASSES = _set("pass passed correct right success solved resolved ok ✓ ✔ ✅")
FAILS = _set("fail failed incorrect wrong failure unsolved unresolved ✗ ✘ ❌")
YES = _set("1 yes y t c")  # C and I are how Inspect writes correct and incorrect
NO = _set("0 no n f i")
