"""The words that people and tools use in predictions files, as data.

English, Spanish, German, French and Portuguese, and the two main words in a few more languages.
They are in lower case and without accents, as `names.words` gives them.
"""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The truth, from the surest words to the weakest.
SURELY_TRUTH = _set("actual actuals true truth truths groundtruth ytrue ytest yactual")
# These have other meanings too: obs numbers rows, gold is a metal, ist is 'is' and atual is 'current'.
MAYBE_TRUTH = _set("gt gold obs real ist atual")
TRUTH = (
    SURELY_TRUTH
    | MAYBE_TRUTH
    | _set("""
    observed realized realised
    reales reais verdadero verdadera verdaderos verdaderas verdad observado observada observados observadas
    istwert istwerte wahr wahrer wahre wahrheit tatsachlich tatsachlicher tatsachliche beobachtet beobachtete
    beobachteter reel reelle reels reelles vrai vraie vraies verite observe observee observes observees realise
    verdadeiro verdadeira verdade realizado
    reale effettivo werkelijk werkelijke aktual gercek rzeczywista факт истина 真实值 实际值 真實值 実測値 正解
""")
)
TARGET = _set("""
    target targets y label labels outcome response class measured reference expected answer solution
    objetivo etiqueta clase medido ziel zielwert zielvariable klasse gemessen messwert cible etiquette classe mesure
    alvo rotulo
""")
OUTCOME = _set("""
    churn churned default defaulted fraud spam survived diagnosis disease converted clicked purchased exited attrition
    species sentiment price saleprice sales demand
""")
# Words that can stand beside those without changing what the column is: y_test, true_value.
FILLER = _set("""
    value values val valid validation test holdout oof ground is name index idx id encoded variable of the de du da do
    valor valores wert werte valeur valeurs y class label labels clase klasse classe etiqueta etiquette rotulo
""")
# What may name the truth, but names the prediction once a surer truth stands beside it.
REPLY = _set("response label answer expected result output")
CENTRE = _set("mean median")

SURELY_PREDICTION = _set("pred preds predict predicted prediction predictions yhat ypred")
PREDICTION = SURELY_PREDICTION | _set("""
    hat fitted forecast forecasts forecasted fcst estimate estimates estimated estimation guess inferred scored
    modelled modeled simulated projected
    prediccion predicciones predicho predicha predichos predichas pronostico pronosticado pronosticada prevision
    previsto prevista previstos previstas estimado estimada estimados estimadas estimacion
    prognose prognosen vorhersage vorhersagen vorhergesagt vorhergesagte vorhergesagter prognostiziert prognostizierte
    prognostizierter schatzung schaetzung geschatzt geschatzte geschatzter
    predit predite predits predites prevu prevue prevus prevues previsions estime estimee estimes estimees
    previsao previsoes predito predita preditos preditas predicao predicoes estimativa
    predizione predetto previsione voorspelling voorspeld prediksi tahmin tahmini predykcja prognoza прогноз
    предсказание 预测值 预测 預測值 予測値 予測
""")
PROBABILITY = _set("""
    prob probs proba probas probability probabilities yprob yproba yscore phat logit logits propensity posterior
    softmax probabilidad wahrscheinlichkeit probabilite probabilidade
""")
LOGIT = _set("logit logits logodds")
PERCENT = _set("pct percent percentage prozent porcentaje pourcentage porcentagem")
# These also name ordinary features (credit_score), so the values and the rest of the name must agree.
SCORE = _set("score scores p pr risk output decision fit est likelihood puntuacion puntaje pontuacao")
CONFIDENCE = _set("confidence conf certainty confianza konfidenz confiance confianca")
ROLE = PREDICTION | PROBABILITY | SCORE | CONFIDENCE | FILLER

MODEL = _set("model models mod modelo modell modele algorithm algo algoritmo algorithmus algorithme")
LANGUAGE_MODEL = _set("gpt chatgpt llm llama claude gemini gemma mistral mixtral qwen deepseek")
MODEL_NAME = LANGUAGE_MODEL | _set("""
    ridge lasso elasticnet elastic ols linear linreg logistic logreg lr lm glm glmnet gam lda qda svm svc svr knn
    bayes nb tree dt cart forest randomforest rf extratrees ranger bagging boost boosting boosted adaboost gbm gbdt
    gbt gb hgb xgb xgboost lgb lgbm lightgbm catboost mlp nn ann dnn cnn rnn lstm gru net neural perceptron tabnet
    transformer bert roberta distilbert resnet vgg vit efficientnet regression regressor classifier
    clf arima sarima sarimax autoarima ets autoets theta holt winters croston prophet naive snaive tbats mstl ces
    nhits nbeats tft deepar patchtst timegpt chronos ensemble stack stacked stacking blend voting automl
    sba tsb adida imapa baseline benchmark champion challenger dummy persistence
""")
# Words that only describe a model, so that a name made of them and the above can be nothing else.
MODIFIER = _set("""
    random light gradient decision extra auto seasonal simple deep neighbors neighbours nearest support vector network
    boost cat xg ada gbm hist tuned default best final new old base large small cv opt thr threshold calibrated raw
    mean avg average positive pos negative neg function anomaly point trees gaussian multinomial bayesian polynomial
    sgd huber rbf machine
""")
ZERO = _set("zero zeros zeroes")  # a model, if that is all that it forecasts
ALSO_FEATURE = _set("dt nb gb lr lm net tree forest cart model modelo modell modele mod theta stack")
NEGATION = _set("not no non")
NEGATIVE = NEGATION | _set("neg negative false")
TRANSFORM = _set("log ln scaled normalized normalised norm standardized standardised transformed")

# The column of a long table that names each row's model.
MODEL_COLUMN = MODEL | _set("""
    method estimator classifier regressor learner forecaster system wflow experiment approach variant config
    technique llm metodo methode verfahren
""")
BESIDE_MODEL_COLUMN = _set("name id type desc version nombre nome nom")

# The parameters of a tuning grid. Each is a whole name, without its punctuation.
PARAMETER = _set("""
    k c alpha lambda gamma eta nu epsilon cp mtry ntree ntrees numtrees nrounds ncomp numcomp ncomponents nneighbors
    neighbors nestimators maxdepth treedepth interactiondepth learningrate learnrate shrinkage penalty mixture l1ratio
    minn minnodesize minsplit minbucket minsamplesleaf minsamplessplit minchildweight minchildsamples nminobsinnode
    maxfeatures maxleafnodes maxiter numleaves subsample colsamplebytree regalpha reglambda costcomplexity rbfsigma
    lossreduction splitrule kernel solver criterion activation optimizer dropout weightdecay batchsize hiddenunits
    trainsize trainingsize hiddensize hiddenlayersizes nlayers numlayers degfree weightfunc ccpalpha regularization
    params parameters hyperparameters hyperparams
""")
# These name features as often, so they count only in a cross-validation.
MAYBE_PARAMETER = _set("size decay cost degree depth sigma trees span lr epochs layers units scale")
NO_PARAMETER = _set("seed rep run quantile quantiles percentile q tau level task file")
SETTING = _set("config configuration setting candidate uhash")
CHECKPOINT = _set("epoch checkpoint ckpt")  # a parameter, unless it is a stretch of a subject's recording
TRIAL = _set("trial")  # a setting where it stands alone in a cross-validation, and otherwise like a repeat

# Columns that sit beside predictions, and are neither predictions nor the truth.
ERROR = _set("""
    error errors err residual residuals resid diff difference delta deviation gap abs ae se ape mae mse rmse mape loss
    correct incorrect wrong match hit accuracy bias residuo diferencia desviacion fehler residuum abweichung differenz
    erreur residu ecart erro diferenca desvio
""")
LOWER_BOUND = _set("lower lo lwr lb lcl inferior inferieure untere untergrenze")
UPPER_BOUND = _set("upper hi upr ub ucl superior superieure obere obergrenze")
# These also end the names of features, so they make a bound only in the name of a prediction.
MAYBE_LOWER = _set("low min inf")
MAYBE_UPPER = _set("high max sup")
SPREAD = _set("std stdev stddev sd sigma var variance uncertainty")
BOUND = LOWER_BOUND | UPPER_BOUND | SPREAD | _set("ci pi bound borne interval quantile percentile")
# The column of a long table that gives each row's quantile. The second set needs the rows to bear it out.
QUANTILE = _set("quantile quantiles percentile quantil cuantil percentil perzentil")
MAYBE_QUANTILE = _set("q tau alpha level width coverage confidence p prob probability output statistic stat variable")
BESIDE_QUANTILE = _set("levels type id name forecast pred interval")
ABOUT_PREDICTION = _set("""
    rank decile bin bucket band cutoff horizon date time timestamp version latency seconds ms runtime entropy
""")
FEATURE = _set("""
    lag lagged prev previous prior last past rolling trend seasonal yearly weekly daily budget plan list feature
    age income x sex gender male female is has open close low high min max threshold
    fold seed repeat epoch batch split target exposure
""")

SURELY_ID = _set("id ids uid uuid guid")
ID = SURELY_ID | _set("key idx index row rownames identifier identificador kennung identifiant nr")
COUNTER = _set("no num number obs observation")  # ids only where their values count the rows
ROW_NAME = _set("file filename image path sample case record")  # join keys when nothing is called an id
ENTITY = _set("""
    patient subject participant person customer client user account member household student series unique store
    shop sku item product device machine sensor station speaker group cluster
    paciente cliente usuario serie tienda producto kunde kunden nutzer filiale produkt utilisateur magasin produit
    loja produto grupo gruppe groupe
""")
COUNTABLE = _set("patient subject participant customer client user student household item product image sample case")
FOLD = _set("fold folds kfold resample pliegue")
REPEAT = _set("repeat repetition seed randomstate wiederholung repeticion semilla")
# These also name features, so the rows must behave like folds or repeats.
MAYBE_FOLD = _set("split cv iteration iter")
MAYBE_REPEAT = _set("rep run replicate replication")
BESIDE_FOLD = _set("id idx index no nr num number name k cv test val valid validation outer random rng")
RESAMPLE = _set("fold resample repeat bootstrap slice cutoff horizon")
# In a long table, the column that says which quantity a row is about.
TARGET_COLUMN = _set("target targets variable analyte trait zielgrosse zielvariable objetivo cible alvo variavel")
# These also name features, so the rows must bear them out.
SOMETIMES_TARGET_COLUMN = _set("output outcome property endpoint metric dataset benchmark")
MAYBE_TARGET_COLUMN = SOMETIMES_TARGET_COLUMN | _set("""
    task quantity measure measurement parameter param response var dv assay attribute component indicator kpi
""")
BESIDE_TARGET_COLUMN = _set("name id type key col column y nombre nome nom")
ORIGIN = _set("cutoff origin horizon lead step h")  # what tells apart forecasts of one time
CUTOFF = _set("cutoff origin forecast forecasted fcst trainend stichtag")  # of a date that stands before the time
MAYBE_CUTOFF = _set("""
    asof issue issued run made created creation reference ref vintage snapshot prediction predicted init base start
""")
HORIZON = _set("horizon h ahead")
MAYBE_HORIZON = _set("lag lead leadtime step steps")  # these also name features, so the rows must bear them out
BESIDE_HORIZON = _set("forecast fcst in period periods steps hours days week weeks months quarters years")
NOT_ENTITY = RESAMPLE | _set("region country state class label category type model run split batch gender sex")
WEIGHT = _set("weight weights")
COUNT = _set("count counts n freq frequency total size cases rows anzahl")
BESIDE_COUNT = _set("of num number row obs samples records")
EXPOSURE = _set("exposure exposures exposicion exposition exposicao")
OF_ROWS = _set("sample case row obs observation instance")  # what makes a weight a row's weight

TIME = _set("ds date datetime timestamp period week timestep fecha semana datum woche semaine data periodo periode")
TIME_STEP = _set("t time step year month day quarter ano mes dia jahr monat tag annee mois jour")
CALENDAR_PARTS = {  # the coarsest first
    "year": _set("year yr yyyy fy fyear isoyear epiyear ano anio anno jahr annee jaar"),
    "half": _set("half semester semestre halbjahr"),
    "period": _set("period periodo periode"),
    "quarter": _set("quarter qtr yearquarter yearqtr trimestre quartal kwartaal"),
    "month": _set("month mon mo mth mnth yyyymm yearmonth yearmon ym mes mese monat mois maand"),
    "week": _set("week wk yyyyww yearweek yw weekofyear weeknum isoweek epiweek kw semana woche kalenderwoche semaine"),
    "day": _set("day dayofmonth dayofyear doy yyyymmdd dia tag jour giorno dag"),
    "hour": _set("hour hr hora stunde heure"),
}
_CALENDAR = frozenset().union(*CALENDAR_PARTS.values())
FISCAL = _set("fiscal fy fyear financial")
BESIDE_CALENDAR_PART = (_CALENDAR - FISCAL) | _set("of iso calendar cal epi mmwr number num no nr id key name")
CLOCK = CALENDAR_PARTS["hour"] | _set("time uhrzeit")
DATE = _set("date ds fecha datum data")
PACKED_TIME = TIME | _CALENDAR | {"time"}  # names under which 202412 is a date
ZONES = {  # hours ahead of UTC
    name: hours
    for hours, names in {
        -10: "HST", -9: "AKST", -8: "PST AKDT", -7: "MST PDT", -6: "CST MDT", -5: "EST CDT", -4: "EDT AST",
        -3: "ADT BRT", 1: "CET MEZ BST WEST WAT", 2: "CEST MESZ EET SAST", 3: "EEST MSK EAT", 8: "SGT HKT AWST",
        9: "JST KST", 9.5: "ACST", 10: "AEST", 10.5: "ACDT", 11: "AEDT", 12: "NZST", 13: "NZDT",
    }.items()
    for name in names.split()
}  # fmt: skip
NOT_TIME = _set("""
    birth birthday birthdate born dob cutoff signup registered registration joined hire hired since built expiry
    expiration maturity due
    exported updated run nacimiento geburt geburtsdatum geburtstag naissance nascimento
""")

SPLIT = _set("split set subset dataset partition sample conjunto particion")
MAYBE_SPLIT = _set("part stage phase fold type usage source data")
TRAIN = _set("train training trn insample inbag entrenamiento entrainement apprentissage treino treinamento")
TEST = _set("test testing tst holdout heldout outofsample outofbag oob oos oot prueba teste")
VALIDATION = _set("val valid validation validate dev eval evaluation oof validacion validierung validacao")

TRUTH_FILE = TRUTH | _set("solution solutions label labels answer answers target targets losung solucion solucao")
SUBMISSION_FILE = _set("submission submissions submit sub")
AMOUNT = _set("""
    sales demand count counts price quantity qty units amount visits orders age forecast days hours minutes weeks nights
    ventas precio umsatz absatz menge preis ventes prix vendas preco
""")
CLASS = _set("class label labels category digit clase klasse classe etiqueta")
POSITIVE = ("1", "yes", "y", "positive", "pos", "t", "si", "sí", "ja", "oui", "sim", "positivo", "positiv", "positif")

# Cells. These are compared with the trimmed, lower-case cell, so they keep their accents.
TRUE = _set("true wahr vrai verdadero verdadeiro")
FALSE = _set("false falsch faux falso")
ALWAYS_MISSING = _set("nan <na> nat")  # no one names a class so; nor anything that SPREADSHEET_ERROR matches
MISSING = ALWAYS_MISSING | _set(r"""
    na n/a n.a. n.a none null nil missing - -- --- – — ? . .. ... \n n/d nd s/d k.a. inf -inf +inf infinity -infinity ∞
""")
SPREADSHEET_ERROR = r"#[a-z¡¿/0úüé_ ]+[!?]|#n/?[avd]|#{2,}|err:\d+"
CURRENCY = r"(?:us|r|a|c|nz|hk)?\$|[€£¥₹₩₽₺₪]|usd|eur|gbp|chf|jpy|cny|inr|cad|aud|brl|mxn|sek|nok|dkk|pln|kr\.?|zł"
TOTAL = _set("""
    total totals totales totaux subtotal sum overall gesamt summe gesamtsumme gesamtergebnis ergebnis zwischensumme
    suma somme soma
""")
STATISTIC = _set("""
    average avg mean median std stdev sd min max minimum maximum count mae mse rmse mape r2 accuracy auc f1 precision
    recall mittelwert durchschnitt anzahl promedio media moyenne
""")
BESIDE_TOTAL = _set("grand all rows general geral sub dev error r f 1 2")
UNIT = _set("""
    usd eur gbp chf kg g mg t lb lbs m cm mm km mi s ms h min l ml kw kwh mw mwh w c f k ppm pct percent units unit
    pcs count days years dollars euros euro text number numeric string float int date continuous discrete
""")
MONTHS = {
    "jan": "january enero ene januar janner janvier janv janeiro",
    "feb": "february febrero februar fevrier fevr fev fevereiro",
    "mar": "march marzo marz mrz mars marco",
    "apr": "april abril abr avril avr",
    "may": "mayo mai maio",
    "jun": "june junio juni juin junho",
    "jul": "july julio juli juillet juil julho",
    "aug": "august agosto ago aout",
    "sep": "september sept septiembre septembre setembro set",
    "oct": "october octubre oktober okt octobre outubro out",
    "nov": "november noviembre novembre novembro",
    "dec": "december diciembre dic dezember dez decembre dezembro",
}
