<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="1">
<general><mode>real</mode><gametype>Holdem NL £1/£2</gametype><tablename>Aspen, 100</tablename></general>
<game gamecode="1201">
<general><startdate>2025-10-09 14:00:00</startdate><players>
<player seat="1" name="Ada &amp; Co" chips="£100" win="£19" bet="£10"/>
<player seat="2" name="Ben" chips="£100" win="£0" bet="£10"/>
</players></general>
<round no="0"><action no="1" player="Ada &amp; Co" type="1" sum="£1"/><action no="2" player="Ben" type="2" sum="£2"/></round>
<round no="1">
<cards type="Pocket" player="Ben">CK DK</cards><action no="4" player="Ben" type="3" sum="£8"/>
<cards type="Pocket" player="Ada &amp; Co">CA DA</cards><action no="3" player="Ada &amp; Co" type="23" sum="£10"/>
</round>
<round no="2"><cards type="Flop">C2 D7 H10</cards></round>
<round no="3"><cards type="Turn">SJ</cards></round>
<round no="4"><cards type="River">S3</cards></round>
</game>
<game gamecode="1202">
<general><startdate>2025-10-09 14:01:00</startdate><players>
<player seat="1" name="Ada &amp; Co" chips="£100" win="£19" bet="£10"/>
<player seat="2" name="Ben" chips="£100" win="£0" bet="£10"/>
</players></general>
<round no="0"><action no="1" player="Ada &amp; Co" type="1" sum="£1"/><action no="2" player="Ben" type="2" sum="£2"/></round>
<round no="1">
<cards type="Pocket" player="Ben">C5 D5</cards><action no="4" player="Ben" type="3" sum="£8"/>
<cards type="Pocket" player="Ada &amp; Co">CQ DQ</cards><action no="3" player="Ada &amp; Co" type="23" sum="£10"/>
</round>
<round no="2"><cards type="Flop">C2 D7 H10</cards></round>
<round no="3"><cards type="Turn">SJ</cards></round>
<round no="4"><cards type="River">S3</cards></round>
</game>
</session>
<session sessioncode="2">
<general><mode>real</mode><gametype>Holdem NL £1/£2</gametype><tablename>Yew, 200</tablename></general>
<game gamecode="1203">
<general><startdate>2025-10-09 15:00:00</startdate><players>
<player seat="1" name="Ada &amp; Co" chips="£100" win="£19" bet="£10"/>
<player seat="2" name="Ben" chips="£100" win="£0" bet="£10"/>
</players></general>
<round no="0"><action no="1" player="Ada &amp; Co" type="1" sum="£1"/><action no="2" player="Ben" type="2" sum="£2"/></round>
<round no="1">
<cards type="Pocket" player="Ben">C4 D4</cards><action no="4" player="Ben" type="3" sum="£8"/>
<cards type="Pocket" player="Ada &amp; Co">C9 D9</cards><action no="3" player="Ada &amp; Co" type="23" sum="£10"/>
</round>
<round no="2"><cards type="Flop">C2 D7 H10</cards></round>
<round no="3"><cards type="Turn">SJ</cards></round>
<round no="4"><cards type="River">S3</cards></round>
</game>
</session>
