package osprey.catalog.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.catalog.definition.RelationDefinition;
import osprey.spi.type.Column;
import osprey.spi.type.Type;

/// The texts are format version 1. Data directories hold them, so they must stay readable.
class StoredFormTest {
  private static final String COLUMNS =
      """
      {"kind":"relation","columns":[{"number":2,"name":"n","type":{"oid":1231,"modifier":655366},\
      "notNull":true,"defaultValue":{"oid":7,"sql":"'{}'"},"comment":"c","options":{}}],\
      "lastColumnNumber":2,"form":%s,\
      "analysis":{"rowCount":3,"columns":{"2":{"distinct":1,"nulls":0}}}}\
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'kind':'role','attributes':['LOGIN'],'connectionLimit':-1,'verifier':null,"
            + "'validUntil':null,'memberships':[],'settings':{'work_mem':'8MB'}}",
        "{'kind':'database'}",
        "{'kind':'schema'}",
        "{'kind':'extension','version':'1.0'}",
        "{'kind':'server','wrapper':'s3_pxf_fdw','options':{'z':'1','a':'2'}}",
        "{'kind':'user mapping','options':{'user':'u'}}"
      })
  void anEntryKeepsItsForm(String text) {
    String json = text.replace('\'', '"');
    assertThat(StoredForm.write(StoredForm.read(1, json))).isEqualTo(json);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'kind':'ordinary','onCommit':'PRESERVE_ROWS'}",
        "{'kind':'view','sql':'TABLE t','references':[{'writtenName':['t'],'catalog':null,"
            + "'schema':'s','name':'t','oid':9,'columns':[{'number':1,'name':'a','used':true}]}],"
            + "'barrier':true,'invoker':false}",
        "{'kind':'external','infersColumns':false,'writable':false,'locations':['file:///x'],"
            + "'format':'csv','formatOptions':{'header':'true'},'options':{},'encoding':'LATIN1',"
            + "'rejects':{'limit':5,'percent':false,'log':'ERROR_TABLE','errorTable':9}}",
        "{'kind':'foreign','infersColumns':false,'server':9,'options':{'resource':'/x'}}"
      })
  void aRelationKeepsItsForm(String form) {
    String json = COLUMNS.formatted(form.replace('\'', '"'));
    RelationDefinition relation = (RelationDefinition) StoredForm.read(1, json);
    assertThat(relation.plainColumns())
        .containsExactly(new Column("n", Type.numeric(10, 2).array()));
    assertThat(StoredForm.write(relation)).isEqualTo(json);
  }

  @Test
  void aDamagedDefinitionIsNotQuoted() {
    assertThatThrownBy(() -> StoredForm.read(7, "{\"pass\":\"hunter2\""))
        .hasMessage("the stored definition of object 7 is damaged")
        .hasNoCause();
  }
}
