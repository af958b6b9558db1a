import pytest

from tests.intake.files import notes, pairs, read, refusal, scored


def labelled(actual, predicted):
    return "actual,pred\n" + "".join(f"{a},{p}\n" for a, p in zip(actual.split(","), predicted.split(","), strict=True))


def hits(data):
    return [actual == predicted for actual, predicted in pairs(data)]


def value(result, metric):
    return next(iter(result["models"].values()))[metric]["value"]


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [
        ("1,0,1,0", "1.0,0.0,0.0,0.0"),
        ("True,False,True,False", "1,0,0,0"),
        ("1,0,1,0", "WAHR,FALSCH,FALSCH,FALSCH"),
        ("1,0,1,0", "tensor(1),tensor(0),[0],[0]"),
    ],
)
def test_one_and_true_agree_without_a_note(actual, predicted):
    data = read(labelled(actual, predicted))
    assert (data.spec.task, hits(data), notes(data)) == ("binary", [True, True, False, True], "")


@pytest.mark.parametrize("predicted", ["café,TEA,tea,tea", "cafe\u0301, tea ,tea,tea", "['café'],b'tea',tea,tea"])
def test_case_spaces_and_unicode_form_are_merged_with_a_note(predicted):
    data = read(labelled("café,tea,café,tea", predicted))
    assert (data.spec.classes, hits(data)) == (("café", "tea"), [True, True, False, True])
    assert "merged in pred" in notes(data)


def test_letters_stay_apart_only_where_the_truth_has_both():
    assert hits(read(labelled("a,A,b,A", "a,a,b,A"))) == [True, False, True, True]
    assert hits(read(labelled("a,b,c", "A,B,a"))) == [True, True, False]


def test_none_and_na_are_classes_among_words():
    data = read(labelled("None,None,NA,Mild,Mild", "None,Mild,NA,Mild,None"))
    assert (data.spec.classes, sum(hits(data)), notes(data)) == (("Mild", "NA", "None"), 3, "")


def test_a_marker_that_no_model_predicts_gets_a_note():
    assert "“NA” in actual was read as a class" in notes(read(labelled("yes,no,NA", "yes,no,no")))


def test_na_is_a_gap_among_numbers_or_beside_a_lone_score():
    assert hits(read(labelled("1,0,NA,1,0", "1,0,1,0,0"))) == [True, True, False, True]
    assert read("actual,prob\nyes,0.9\nNA,0.5\nno,0.2\n").models[0].scores.tolist() == [0.9, 0.2]


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [
        ("cat,dog,bird,cat", "0,1,2,0"),
        ("cat,dog,dog,cat", "0,1,1,1"),
        ("0,1,1,0", "1,2,2,2"),
        ("0,1,1,0", "no,yes,no,no"),
    ],
)
def test_labels_written_another_way_are_refused(actual, predicted):
    assert "Write the classes the same way" in str(refusal(labelled(actual, predicted)))


def test_classes_sort_as_numbers():
    assert read(labelled("c10,c2,c1", "c10,c2,c2")).spec.classes == ("c1", "c2", "c10")
    assert read(labelled("10,2,1,2", "10,2,2,1")).spec.classes == ("1", "2", "10")


@pytest.mark.parametrize(
    ("text", "positive", "reason"),
    [
        ("actual,p_churn\nchurn,0.9\nchurn,0.7\nstay,0.4\n", "churn", "p_churn names it"),
        ("actual,prob_not_spam\nham,0.9\nspam,0.2\nham,0.6\n", "ham", "names it"),
        ("actual,prob\nYes,0.9\nYes,0.7\nNo,0.4\n", "Yes", "usual name"),
        ("actual,prob\ncat,0.9\ndog,0.3\ndog,0.4\n", "cat", "rarer"),
    ],
)
def test_the_positive_class_and_its_reason(text, positive, reason):
    found = read(text)
    assert found.classes[1] == positive
    assert reason in found.spec.positive_reason


def test_a_score_is_turned_round_when_it_is_for_the_other_class():
    named, unnamed = "actual,p_dog\ncat,0.25\ndog,0.75\n", "actual,prob\ncat,0.25\ndog,0.75\n"
    assert read(named, positive="cat").models[0].scores.tolist() == [0.75, 0.25]
    assert read(unnamed, positive="cat", score_class="dog").models[0].scores.tolist() == [0.75, 0.25]
    assert read(unnamed, positive="cat").models[0].scores.tolist() == [0.25, 0.75]


def test_a_models_own_labels_show_which_class_its_score_is_for():
    data = read("actual,pred,prob\ncat,cat,0.25\ndog,dog,0.75\ndog,cat,0.375\ndog,dog,0.875\n")
    assert data.classes[1] == "cat"
    assert data.models[0].scores.tolist() == [0.75, 0.25, 0.625, 0.125]
    assert "score for “dog”" in notes(data)


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("churn,prob_churn,prob_stay", "1,0.75,0.25\n0,0.125,0.875\n"),
        ("y,prob_positive,prob_negative", "1,0.75,0.25\n0,0.125,0.875\n"),
        ("y,prob_first,prob_second", "1,0.25,0.75\n0,0.875,0.125\n"),
        ("churn,prob_no_churn", "1,0.25\n0,0.875\n"),
        ("no_show,prob_no_show", "1,0.75\n0,0.125\n"),
        ("y,prob_no_tuning", "1,0.75\n0,0.125\n"),
    ],
)
def test_names_say_which_of_yes_and_no_a_probability_is_for(header, rows):
    assert read(f"{header}\n{rows}", positive=1).models[0].scores.tolist() == [0.75, 0.125]


def test_an_unknown_class_is_a_question():
    error = refusal(labelled("cat,dog", "cat,cat"), positive="fox")
    assert (error.option, error.choices) == ("positive", ("cat", "dog"))


def test_a_confidence_is_for_the_predicted_label():
    text = "Churn,prediction_label,prediction_score\nno,no,0.75\nyes,yes,0.625\nyes,no,0.5625\nno,yes,0.875\n"
    assert read(text).models[0].scores.tolist() == [0.25, 0.625, 0.4375, 0.875]


def test_probabilities_are_matched_by_name_even_for_a_class_without_rows():
    text = "actual,p_c,p_a,p_b\na,0.1,0.7,0.2\na,0.2,0.35,0.45\nb,0.1,0.3,0.6\nb,0.2,0.4,0.4\n"
    data = read(text)
    assert data.spec.classes == ("a", "b", "c")
    assert data.models[0].scores[:, 0].tolist() == [0.7, 0.2, 0.1]
    assert value(scored(text), "auc") == 0.75


def test_probabilities_are_matched_by_position_with_a_note():
    data = read("actual,p0,p1,p2\n1,0.7,0.2,0.1\n2,0.2,0.5,0.3\n3,0.33,0.33,0.33\n")
    assert data.models[0].scores[:, 0].tolist() == [0.7, 0.2, 0.1]
    assert "p0 for 1, p1 for 2 and p2 for 3" in notes(data)


def test_percentages_are_probabilities():
    assert read("actual,score\n1,85%\n0,9%\n1,100%\n").models[0].scores.tolist() == [0.85, 0.09, 1]
    (model,) = read("actual,p_a,p_b\na,75,25\nb,12.5,87.5\n", positive="a").models
    assert (model.scores.tolist(), model.are_probabilities) == ([0.75, 0.125], True)


def test_raw_scores_are_ranked_as_they_are():
    (model,) = read("actual,score\n0,41\n0,43\n1,42\n1,45\n1,47\n").models
    assert (model.scores.tolist(), model.are_probabilities) == ([41, 43, 42, 45, 47], False)


def test_one_class_is_still_binary():
    data = read("actual,score\n1,0.3\n1,0.6\n")
    assert (data.spec.task, data.classes) == ("binary", ("0", "1"))


def test_a_lone_score_cannot_serve_three_classes():
    assert refusal("actual,prob\na,0.3\nb,0.6\nc,0.2\n").option == "models"
    assert refusal(labelled("a,b,c", "a,b,b"), task="binary").option == "task"
